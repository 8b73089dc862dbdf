import {
  Bot,
  Cable,
  CalendarClock,
  History,
  Layers,
  ListChecks,
  Settings as Cog,
  SquareTerminal,
  Stethoscope,
  Webhook,
} from '@lucide/svelte';
import type { Component } from 'svelte';
import type { Icon } from '../components/types';
import Activity from '../features/activity/Activity.svelte';
import Agents from '../features/agents/Agents.svelte';
import Doctor from '../features/doctor/Doctor.svelte';
import Overview from '../features/overview/Overview.svelte';
import Queues from '../features/queues/Queues.svelte';
import Schedules from '../features/schedules/Schedules.svelte';
import Senders from '../features/senders/Senders.svelte';
import Settings from '../features/settings/Settings.svelte';
import Todos from '../features/todos/Todos.svelte';
import Webhooks from '../features/webhooks/Webhooks.svelte';
import type { ScreenName } from './route.svelte';

interface Screen {
  icon: Icon;
  View: Component;
  /** Starts a group in the sidebar. */
  group?: string;
}

/** In the sidebar's order, which is also that of the number shortcuts. */
export const SCREENS: Record<ScreenName, Screen> = {
  Overview: { icon: Cable, View: Overview },
  Todos: { icon: ListChecks, View: Todos },
  Queues: { icon: Layers, View: Queues },
  Agents: { icon: Bot, View: Agents },
  Senders: { icon: SquareTerminal, View: Senders, group: 'Sources' },
  Webhooks: { icon: Webhook, View: Webhooks },
  Schedules: { icon: CalendarClock, View: Schedules },
  Activity: { icon: History, View: Activity, group: 'System' },
  Doctor: { icon: Stethoscope, View: Doctor },
  Settings: { icon: Cog, View: Settings },
};

export const SCREEN_NAMES = Object.keys(SCREENS) as ScreenName[];
