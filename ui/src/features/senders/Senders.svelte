<script lang="ts">
  import { SquareTerminal } from '@lucide/svelte';
  import { call } from '../../api/client';
  import type { Sender } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { dialog } from '../../app/dialogs.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Code from '../../components/Code.svelte';
  import Empty from '../../components/Empty.svelte';
  import Load from '../../components/Load.svelte';
  import Page from '../../components/Page.svelte';
  import Row from '../../components/Row.svelte';
  import Section from '../../components/Section.svelte';
  import Segments from '../../components/Segments.svelte';
  import { isActive } from '../grants/credential';
  import CredentialFacts from '../grants/CredentialFacts.svelte';
  import Credentials from '../grants/Credentials.svelte';
  import Refusals from '../grants/Refusals.svelte';
  import { addSender } from './commands';
  import SenderDialog from './SenderDialog.svelte';
  import { LANGUAGES, snippets, type Language } from './snippets';

  const senders = live('sender.list');
  const status = live('status');
  let language: Language = $state('curl');

  const revoke = ({ subject, prefix }: Sender) =>
    dialog.confirm({
      title: `Revoke the token of ${subject}?`,
      about: `${prefix}… stops working at once, for good. Its pending todos are held for your approval, and those in progress are stopped.`,
      verb: 'Revoke',
      submit: () => call('sender.revoke', { subject, prefix }),
    });
</script>

<Page title="Senders" about="Scripts that may POST to /ingress" action={addSender}>
  <Section title="Tokens">
    <Load from={senders}>
      {#snippet children(all)}
        <Credentials {all}>
          {#snippet row(sender)}
            <Row icon={SquareTerminal} title={sender.subject} about={sender.summary}>
              {#snippet badges()}{#if sender.from_environment}<Badge>
                    From the environment
                  </Badge>{/if}{/snippet}
              {#snippet facts()}<CredentialFacts credential={sender} />{/snippet}
              {#snippet actions()}
                <Button onclick={() => dialog.open(SenderDialog, { renewing: sender })}>
                  New token
                </Button>
                {#if isActive(sender)}<Button onclick={() => revoke(sender)}>Revoke</Button>{/if}
              {/snippet}
            </Row>
          {/snippet}
          {#snippet empty()}
            <Empty
              icon={SquareTerminal}
              title="No senders"
              action={addSender}
              command="switchboard sender add ci"
            >
              Until there is one, /ingress refuses everything.
            </Empty>
          {/snippet}
        </Credentials>
      {/snippet}
    </Load>
  </Section>
  {#if status.data?.ingress === 'enabled'}
    <Section title="Sending from a script" about="With its token in SWITCHBOARD_SENDER_TOKEN">
      {#snippet tools()}<Segments
          label="Language"
          options={LANGUAGES}
          bind:value={language}
        />{/snippet}
      <Code
        bare
        label="{LANGUAGES[language]} example"
        text={snippets(`${status.data.url}/ingress`, 'Say hello')[language]}
      />
    </Section>
  {/if}
  <Refusals routes={['/ingress', '/runs']} />
</Page>
