// The first of the scripts that run a game in a page. Packaging joins them in one function, after the address `home`,
// Emscripten's `createProgram` and the `manifest` of the game's files, and ends it with a call to `start`.

/** What the game calls, through src/app/web/page.h. Each script adds its own functions. */
const page = {};

const root = document.getElementById('weft') ?? document.body.appendChild(makeElement('div', {id: 'weft'}));
const canvas = makeElement('canvas');
root.replaceChildren(canvas);
root.tabIndex = 0;

// With :where, any rule of the page's own wins.
document.head.append(makeElement('style', {
    textContent: `
        :where(#weft) { position: relative; width: 100%; aspect-ratio: 16 / 9; overflow: hidden; outline: none;
            background: #000; color: #e8e4d8; font: 16px/1.5 system-ui, sans-serif; }
        #weft > canvas { position: absolute; inset: 0; width: 100%; height: 100%; image-rendering: pixelated;
            touch-action: none; -webkit-user-select: none; user-select: none; -webkit-touch-callout: none; }
        #weft > textarea { position: absolute; left: 50%; top: 25%; width: 1px; height: 1px; opacity: 0;
            font-size: 16px; pointer-events: none; }
        :where(.weft-notice) { position: absolute; inset: 0; display: grid; place-content: safe center;
            justify-items: center; gap: 1em; padding: 1em; overflow: auto; text-align: center; background: #000c; }
        :where(.weft-notice > *) { margin: 0; max-width: 100%; }
        :where(.weft-notice progress) { width: 16em; accent-color: #e8a33d; }
        :where(.weft-notice pre) { white-space: pre-wrap; overflow-wrap: anywhere; color: #f0b8a0; }
        :where(.weft-notice button) { font: inherit; padding: .3em 1.2em; }`,
}));

function makeElement(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

/** Covers the game with `parts`, or uncovers it. `state` is loading, running, ended or failed. */
function showState(state, ...parts) {
    root.dataset.state = state;
    root.querySelector('.weft-notice')?.remove();
    if (parts.length > 0) root.append(makeElement('div', {className: 'weft-notice', role: 'status'}, ...parts));
}

/** Whether the game has a window, and so takes the player's input. */
let windowOpen = false;
const events = [];

function send(event) {
    if (windowOpen) events.push(event);
}

function listen(target, type, handle) {
    target.addEventListener(type, event => windowOpen && handle(event), {passive: false});
}

/** Browsers allow some things only in answer to the player. These are called at each key, click or tap. */
const onGesture = [];
for (const type of ['keydown', 'pointerup', 'click']) {
    addEventListener(type, event => event.isTrusted && onGesture.forEach(act => act()), {capture: true});
}

page.open = ({players}) => {
    windowOpen = true;
    resetGamepads(players);
    return screenState();
};

page.close = () => {
    page.setTextInput(false);
    page.setCursorVisible(true);
    windowOpen = false;
    events.length = 0;
};

page.takeEvents = () => {
    pollScreen();
    pollGamepads();
    return events.length > 0 ? events.splice(0) : undefined;
};
