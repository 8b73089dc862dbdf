// Markdown from agents. It yields no raw HTML, no images, and links to http(s) only.
import MarkdownIt from 'markdown-it';

const markdown = new MarkdownIt({ html: false, breaks: true, linkify: true }).disable('image');
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
markdown.validateLink = (url) => /^https?:\/\//i.test(url);

markdown.core.ruler.push('fit_the_window', ({ tokens }) => {
  for (const token of tokens.flatMap((block) => [block, ...(block.children ?? [])])) {
    // A link's words may lie about where it leads.
    if (token.type === 'link_open') token.attrSet('title', token.attrGet('href') ?? '');
    // A reply's headings are not part of the window's outline.
    if (token.type.startsWith('heading_')) token.tag = 'p';
    if (token.type === 'heading_open') token.attrSet('class', 'heading');
  }
});

export const renderMarkdown = (text: string) => markdown.render(text);
