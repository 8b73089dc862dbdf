<script lang="ts">
  import { Check, RotateCw, TriangleAlert, X } from '@lucide/svelte';
  import type { Verdict } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import Button from '../../components/Button.svelte';
  import Load from '../../components/Load.svelte';
  import Notice from '../../components/Notice.svelte';
  import Page from '../../components/Page.svelte';
  import Row from '../../components/Row.svelte';
  import Rows from '../../components/Rows.svelte';
  import Sentence from '../../components/Sentence.svelte';
  import type { Icon, Tone } from '../../components/types';
  import { count } from '../../text/format';

  const VERDICTS: Record<Verdict, { icon: Icon; tone: Tone; rank: number }> = {
    problem: { icon: X, tone: 'bad', rank: 0 },
    warning: { icon: TriangleAlert, tone: 'warn', rank: 1 },
    ok: { icon: Check, tone: 'good', rank: 2 },
  };

  const doctor = live('doctor');
</script>

<Page title="Doctor" about="Checks every part, and sends a todo round">
  {#snippet tools()}
    <Button icon={RotateCw} waiting={doctor.loading} onclick={doctor.reload}>Check again</Button>
  {/snippet}
  <Load from={doctor}>
    {#snippet children(checks)}
      {const troubles = $derived(checks.filter(({ verdict }) => verdict !== 'ok').length)}
      <Notice tone={troubles ? 'warn' : 'good'}>
        {troubles
          ? `${troubles} of ${count(checks.length, 'check')} found something.`
          : 'Every check passed.'}
      </Notice>
      <Rows items={checks.toSorted((a, b) => VERDICTS[a.verdict].rank - VERDICTS[b.verdict].rank)}>
        {#snippet row({ name, verdict, detail, fix })}
          <Row
            icon={VERDICTS[verdict].icon}
            tone={VERDICTS[verdict].tone}
            title={name}
            about={detail}
          >
            <span class="unseen">{verdict}</span>
            {#if fix}<p><Sentence text={fix} /></p>{/if}
          </Row>
        {/snippet}
      </Rows>
    {/snippet}
  </Load>
</Page>
