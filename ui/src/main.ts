import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './styles/tokens.css';
import './styles/base.css';

import { mount } from 'svelte';
import { followChanges } from './api/live.svelte';
import App from './app/App.svelte';

// Listening comes first, so that no change can fall between a read and the subscription.
await followChanges();
mount(App, { target: document.body });
