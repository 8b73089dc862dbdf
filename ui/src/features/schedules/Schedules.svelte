<script lang="ts">
  import { CalendarClock, ListChecks, Trash2 } from '@lucide/svelte';
  import { call } from '../../api/client';
  import type { Schedule } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { dialog } from '../../app/dialogs.svelte';
  import { showTodo } from '../../app/route.svelte';
  import { report } from '../../app/toasts.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Empty from '../../components/Empty.svelte';
  import Load from '../../components/Load.svelte';
  import Menu from '../../components/Menu.svelte';
  import Page from '../../components/Page.svelte';
  import Row from '../../components/Row.svelte';
  import Rows from '../../components/Rows.svelte';
  import Time from '../../components/Time.svelte';
  import { count } from '../../text/format';
  import { addSchedule } from './commands';

  const schedules = live('schedule.list');

  function more({ name, last_run }: Schedule) {
    const remove = () =>
      dialog.confirm({
        title: `Remove the schedule ${name}?`,
        about: 'It will not fire again. The todos that it made stay.',
        verb: 'Remove',
        submit: () => call('schedule.remove', { name }),
      });
    return [
      ...(last_run
        ? [{ label: 'Open its last run', icon: ListChecks, run: () => showTodo(last_run) }]
        : []),
      { label: 'Remove…', icon: Trash2, run: remove },
    ];
  }
</script>

<Page title="Schedules" about="Work that sends itself" action={addSchedule}>
  <Load from={schedules}>
    {#snippet children(items)}
      <Rows {items} key={({ name }) => name}>
        {#snippet row(schedule)}
          {const { name, paused, next_at } = $derived(schedule)}
          <Row
            icon={CalendarClock}
            title={name}
            about="{schedule.description} Sends to {schedule.channel}."
          >
            {#snippet badges()}
              {#if paused}
                <Badge>Paused</Badge>
              {:else if next_at}
                <Badge tone="live">Next <Time at={next_at} /></Badge>
              {/if}
            {/snippet}
            <p class="clipped" title={schedule.text}>{schedule.text}</p>
            {#if schedule.skipped}<p class="toned" data-tone="warn">
                Skipped {count(schedule.skipped, 'firing')}, because its last run is unfinished.
              </p>{/if}
            {#snippet facts()}
              <code>{schedule.cron} ({schedule.tz})</code>
              {#each schedule.upcoming as firing, index (index)}<span>
                  {firing}
                </span>{/each}
            {/snippet}
            {#snippet actions()}
              <Button
                onclick={() =>
                  report(
                    call('schedule.run', { name }),
                    () => `Sent ${name} to ${schedule.channel}.`,
                  )}
              >
                Run now
              </Button>
              <Button
                onclick={() =>
                  report(call(paused ? 'schedule.resume' : 'schedule.pause', { name }))}
              >
                {paused ? 'Resume' : 'Pause'}
              </Button>
              <Menu label="More for {name}" actions={more(schedule)} />
            {/snippet}
          </Row>
        {/snippet}
        {#snippet empty()}
          <Empty
            icon={CalendarClock}
            title="No schedules"
            action={addSchedule}
            command="switchboard schedule add standup --cron '0 9 * * 1-5' --channel default 'Sum up yesterday'"
          >
            Send the same request every morning or every hour. Firings missed during sleep become
            one.
          </Empty>
        {/snippet}
      </Rows>
    {/snippet}
  </Load>
</Page>
