<!-- @component The credentials that work, with the revoked and expired ones folded away below. -->
<script lang="ts" generics="T extends Credential">
  import type { Snippet } from 'svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import Rows from '../../components/Rows.svelte';
  import { isActive, type Credential } from './credential';

  let { all, row, empty }: { all: T[]; row: Snippet<[T]>; empty: Snippet } = $props();
  const ended = $derived(all.filter((credential) => !isActive(credential)));
  const key = (credential: T) =>
    'slug' in credential
      ? credential.slug
      : `${credential.subject} ${credential.prefix} ${all.indexOf(credential)}`;
</script>

<Rows items={all.filter(isActive)} {key} {row} {empty} />
{#if ended.length}
  <Disclosure summary="{ended.length} revoked or expired"><Rows items={ended} {row} /></Disclosure>
{/if}
