import type { Component } from 'svelte';

export type Tone = 'neutral' | 'live' | 'good' | 'warn' | 'bad';
export type Icon = Component;

/** Something the owner can do, from a button, a menu or the command palette. */
export interface Action {
  label: string;
  icon?: Icon;
  run: () => unknown;
}
