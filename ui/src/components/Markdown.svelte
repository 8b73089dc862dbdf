<script lang="ts">
  import DOMPurify from 'dompurify';
  import type { Attachment } from 'svelte/attachments';
  import { shell } from '../api/client';
  import { report } from '../app/toasts.svelte';
  import { renderMarkdown } from '../text/markdown';

  let { text }: { text: string } = $props();

  const render: Attachment<HTMLElement> = (element) => {
    const options = {
      ALLOWED_ATTR: ['href', 'title', 'start', 'class'],
      RETURN_DOM_FRAGMENT: true as const,
    };
    element.replaceChildren(DOMPurify.sanitize(renderMarkdown(text), options) ?? text);
    for (const link of element.querySelectorAll('a')) {
      link.addEventListener('click', (event) => {
        event.preventDefault();
        void report(shell.openUrl(link.href));
      });
    }
  };
</script>

<div class="markdown" {@attach render}></div>

<style>
  .markdown :global {
    line-height: 1.6;

    :is(p, ul, ol, pre, table, blockquote, hr):not(:first-child) {
      margin-top: 8px;
    }

    .heading,
    th {
      font-weight: 600;
    }

    :is(ul, ol) {
      padding-left: 22px;
    }

    a {
      color: var(--live);
    }

    :not(pre) > code {
      padding: 1px 4px;
      border-radius: 4px;
      background: var(--hover);
    }

    pre {
      padding: 8px 10px;
      border-radius: var(--radius-small);
      background: var(--sunken);
    }

    blockquote {
      padding-left: 10px;
      border-left: 2px solid var(--line-strong);
      color: var(--muted);
    }

    table {
      border-collapse: collapse;
    }

    :is(th, td, hr) {
      border: 1px solid var(--line);
    }

    :is(th, td) {
      padding: 3px 10px;
      text-align: start;
    }
  }
</style>
