// Markdown and source code as HTML.
import Slugger from 'github-slugger';
import hljs from 'highlight.js';
import markdownIt from 'markdown-it';

const cpp = hljs.getLanguage('cpp')?.rawDefinition?.();
if (!cpp) throw new Error('highlight.js has no C++');
hljs.registerLanguage('hlsl', () => ({
    ...cpp,
    name: 'HLSL',
    aliases: [],
    contains: [
        {scope: 'type', match: /\b((float|half|u?int|bool)[234](x[234])?|uint|Texture2D|SamplerState)\b/},
        {scope: 'keyword', match: /\b(cbuffer|register|inout|SV_\w+)\b/},
        ...(cpp.contains ?? []),
    ],
}));

/** @param {string} code @param {string} language A name or a file's extension. @returns {string} */
export const highlight = (code, language) =>
    hljs.getLanguage(language) ? hljs.highlight(code, {language}).value : escape(code);

const markdown = markdownIt({highlight});
export const escape = markdown.utils.escapeHtml;
// A wide table scrolls by itself, and not with the page.
markdown.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>';
markdown.renderer.rules.table_close = () => '</table></div>';

/** @param {string} text */
export const renderLine = text => markdown.renderInline(text);

/**
 * Headings get the names that GitHub gives them, so that the same links serve both.
 * @param {string} text
 * @param {(address: string) => string} relink Gives the address on the site of each link and picture.
 */
export function renderPage(text, relink) {
    const slugger = new Slugger();
    const tokens = markdown.parse(text, {});
    /** @type {{id: string, title: string}[]} */
    const sections = [];
    const textAfter = (/** @type {number} */ index) =>
        (tokens[index + 1].children ?? []).map(({content}) => content).join('');
    /** @type {string[]} */
    let columns = [];
    let cells = 0;
    tokens.forEach((token, index) => {
        // On a phone a row's cells are stacked, each under its column's name.
        if (token.type === 'table_open') [columns, cells] = [[], 0];
        if (token.type === 'th_open') columns.push(textAfter(index));
        if (token.type === 'td_open') token.attrSet('data-column', columns[cells++ % columns.length]);
        if (token.type === 'heading_open') {
            const title = textAfter(index);
            const id = slugger.slug(title);
            token.attrSet('id', id);
            if (token.tag === 'h2') sections.push({id, title});
        }
        for (const child of token.children ?? []) {
            for (const name of ['href', 'src']) {
                const address = child.attrGet(name);
                if (address !== null) child.attrSet(name, relink(String(address)));
            }
        }
    });
    return {html: markdown.renderer.render(tokens, markdown.options, {}), sections};
}
