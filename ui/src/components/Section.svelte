<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    about?: string;
    tools?: Snippet;
    children: Snippet;
  }

  let { title, about, tools, children }: Props = $props();
</script>

<section aria-label={title}>
  <div class="inline">
    <h2>{title}</h2>
    <p class="grow muted clipped">{about}</p>
    {@render tools?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 10px;
  }

  h2 {
    flex: none;
  }
</style>
