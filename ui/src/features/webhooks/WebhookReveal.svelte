<script lang="ts">
  import type { Webhook } from '../../api/generated';
  import Code from '../../components/Code.svelte';
  import Notice from '../../components/Notice.svelte';
  import Reveal from '../../components/Reveal.svelte';

  let { webhook, secret }: { webhook: Webhook; secret: string } = $props();
  const { origin, pathname } = $derived(new URL(webhook.url));
</script>

<Reveal
  title="The secret of {webhook.name}"
  about="The service signs each delivery with this."
  label="Secret"
  {secret}
>
  <Code label="URL" text={webhook.url} />
  <Notice>
    To receive from the internet, point a tunnel at {origin} and give the service the tunnel’s address
    followed by
    {pathname}. That port serves webhooks and nothing else.
  </Notice>
</Reveal>
