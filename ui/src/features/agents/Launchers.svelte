<script lang="ts">
  import { Rocket } from '@lucide/svelte';
  import { join } from 'shlex';
  import { call } from '../../api/client';
  import type { Launcher } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { dialog } from '../../app/dialogs.svelte';
  import { report } from '../../app/toasts.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Empty from '../../components/Empty.svelte';
  import Load from '../../components/Load.svelte';
  import Row from '../../components/Row.svelte';
  import Rows from '../../components/Rows.svelte';
  import Section from '../../components/Section.svelte';
  import Time from '../../components/Time.svelte';
  import { list } from '../../text/format';
  import { addLauncher } from './commands';
  import { interruption } from './interruption';

  const launchers = live('launcher.list');

  const remove = ({ agent, running }: Launcher) =>
    dialog.confirm({
      title: `Remove the launcher ${agent}?`,
      about: `Its endpoint is revoked and its commands are ended. ${interruption(running)}`,
      verb: 'Remove',
      submit: () => call('launcher.remove', { agent }),
    });
</script>

<Section title="Launchers" about="Commands that Switchboard starts, once for each todo">
  <Load from={launchers}>
    {#snippet children(items)}
      <Rows {items} key={({ slug }) => slug}>
        {#snippet row(launcher)}
          {const { agent, running, paused_until } = $derived(launcher)}
          {const paused = $derived(launcher.state === 'paused')}
          {const tone = $derived(paused ? 'warn' : running ? 'live' : 'neutral')}
          <Row icon={Rocket} {tone} title={agent} about={launcher.paused_reason}>
            {#snippet badges()}
              <Badge {tone}>{paused ? 'Paused' : running ? `Running ${running}` : 'Ready'}</Badge>
              {#if launcher.edit}<Badge tone="warn">Can change files</Badge>{/if}
            {/snippet}
            <code>{join(launcher.command)}</code>
            {#snippet facts()}
              <span>Serves {list(launcher.queues)}</span>
              <span>In {launcher.dir}</span>
              <span>{launcher.launched_today} of {launcher.per_day} today</span>
              {#if paused_until}<span>Resumes <Time at={paused_until} /></span>{/if}
            {/snippet}
            {#snippet actions()}
              {#if paused && !paused_until}<Button
                  onclick={() => report(call('launcher.resume', { agent }))}
                >
                  Resume
                </Button>{/if}
              <Button onclick={() => remove(launcher)}>Remove</Button>
            {/snippet}
          </Row>
        {/snippet}
        {#snippet empty()}
          <Empty
            icon={Rocket}
            title="No launchers"
            action={addLauncher}
            command="switchboard launcher add claude --queue review --preset claude"
          >
            With one, work is picked up while nobody is watching: by Claude Code, Codex, Gemini or
            any command.
          </Empty>
        {/snippet}
      </Rows>
    {/snippet}
  </Load>
</Section>
