import { expect, test } from 'vitest';
import { renderMarkdown } from './markdown';

test.each([
  '<script>alert(1)</script>',
  '<img src=x onerror=alert(1)>',
  '[a](javascript:alert(1))',
  '[a](file:///etc/passwd)',
  '[a](smb://host/share)',
  '[a](/index.html)',
  '<vscode://open>',
  'see main.rs or me@example.com',
])('%s stays text', (text) => {
  expect(renderMarkdown(text).match(/<\w+/g)).toEqual(['<p']);
});

test('an image becomes a link that shows where it leads', () => {
  expect(renderMarkdown('![chart](https://example.com/c.png)')).toBe(
    '<p>!<a href="https://example.com/c.png" title="https://example.com/c.png">chart</a></p>\n',
  );
});
