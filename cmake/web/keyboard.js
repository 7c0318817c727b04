// Keys and typed text.

/** KeyboardEvent.code to weft::Button, where the rules of `buttonOfKey` do not do. */
const keyNames = {
    Equal: 'Equals',
    BracketLeft: 'LeftBracket',
    BracketRight: 'RightBracket',
    Quote: 'Apostrophe',
    Backquote: 'Grave',
    IntlBackslash: 'IsoBackslash',
    ContextMenu: 'Menu',
    NumpadSubtract: 'KeypadMinus',
    NumpadAdd: 'KeypadPlus',
    NumpadDecimal: 'KeypadPeriod',
};

function buttonOfKey(code) {
    const modifier = /^(Control|Shift|Alt|Meta)(Left|Right)$/.exec(code);
    if (modifier) return modifier[2] + ({Control: 'Ctrl', Meta: 'Super'}[modifier[1]] ?? modifier[1]);
    return keyNames[code] ?? code.replace(/^(Key|Arrow)/, '').replace('Numpad', 'Keypad');
}

/** A phone's keyboard gives no code, even for the keys that it names. */
const codeOf = event => event.code || (/^(Enter|Backspace)$/.test(event.key) ? event.key : '');

const keysDown = new Set();

function setKey(name, down) {
    if (keysDown.has(name) === down) return;
    keysDown[down ? 'add' : 'delete'](name);
    send({type: 'button', name, value: Number(down)});
}

function loseFocus() {
    keysDown.clear();
    send({type: 'focusLost'});
}

// Text goes through a field that nobody sees, so that input methods, pasting and a phone's keyboard all work. It holds
// one space, since a phone reports Backspace only by deleting something.
const field = makeElement('textarea', {ariaLabel: 'Text for the game', autocapitalize: 'off', spellcheck: false});

function emptyField() {
    field.value = ' ';
    field.setSelectionRange(1, 1);
}

function takeText() {
    for (const character of field.value.slice(1).replace(/[\p{Cc}\p{Cs}]/gu, '')) {
        send({type: 'text', character: character.codePointAt(0)});
    }
    const key = field.value === '' ? 'Backspace' : field.value === ' \n' ? 'Enter' : undefined;
    if (key) [true, false].forEach(down => setKey(key, down));
    emptyField();
}

function takeKeyboard() {
    (field.isConnected ? field : root).focus({preventScroll: true});
}

page.setTextInput = on => {
    if (on === field.isConnected) return;
    const hadKeyboard = document.activeElement === field;
    on ? root.append(field) : field.remove();
    emptyField();
    if (on || hadKeyboard) takeKeyboard();
};

listen(field, 'input', event => event.isComposing || takeText());
listen(field, 'compositionend', takeText);

listen(window, 'keydown', event => {
    const pagesOwn = !root.contains(event.target) &&
        (event.target.isContentEditable || event.target.matches?.('input, textarea, select, button'));
    // Reloading and the developer's tools stay the browser's.
    if (pagesOwn || event.isComposing || event.code === 'F5' || event.code === 'F12') return;
    setKey(buttonOfKey(codeOf(event)), true);
    const steers = /^(Arrow|Space|Page|Home|End)/.test(event.code);
    const shortcut = (event.ctrlKey || event.metaKey) && !steers;
    const types = field.isConnected && !/^([A-Z][a-z]+){1,2}$|^F\d+$/.test(event.key.replace(/^(Dead|Process|Unidentified)$/, ''));
    if (!shortcut && !types) event.preventDefault();
});

listen(window, 'keyup', event => {
    setKey(buttonOfKey(codeOf(event)), false);
    // macOS reports no release of a key that was let go while Command was down.
    if (event.key === 'Meta') [...keysDown].forEach(name => setKey(name, false));
});

listen(window, 'blur', loseFocus);
listen(document, 'visibilitychange', () => document.hidden && loseFocus());
