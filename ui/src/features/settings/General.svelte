<script lang="ts">
  import { call, shell } from '../../api/client';
  import type { Settings } from '../../api/generated';
  import { theme, THEMES } from '../../app/theme.svelte';
  import { report } from '../../app/toasts.svelte';
  import Row from '../../components/Row.svelte';
  import Section from '../../components/Section.svelte';
  import Segments from '../../components/Segments.svelte';
  import Toggle from '../../components/Toggle.svelte';

  let { settings }: { settings: Settings } = $props();
  let atLogin = $state(false);

  const readAtLogin = async () => (atLogin = await shell.startsAtLogin());
  const setAtLogin = (enabled: boolean) => report(shell.startAtLogin(enabled).then(readAtLogin));
  const setNotifications = (notifications: boolean) =>
    report(call('settings.set', { notifications }));
  void report(readAtLogin());
</script>

<Section title="General">
  <div class="card">
    <Row title="Start at login" about="In the tray, with no window.">
      {#snippet actions()}<Toggle
          label="Start at login"
          bind:checked={() => atLogin, setAtLogin}
        />{/snippet}
    </Row>
    <Row title="Notifications" about="Only when something needs you. A burst makes one.">
      {#snippet actions()}
        <Toggle
          label="Notifications"
          bind:checked={() => settings.notifications, setNotifications}
        />
      {/snippet}
    </Row>
    <Row title="Theme">
      {#snippet actions()}<Segments
          label="Theme"
          options={THEMES}
          bind:value={theme.current}
        />{/snippet}
    </Row>
  </div>
</Section>
