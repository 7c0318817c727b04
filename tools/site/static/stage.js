// Swaps a program's picture for the program when it is clicked, and works the buttons under it.
for (const stage of document.querySelectorAll('.stage')) {
    const link = /** @type {HTMLAnchorElement} */ (stage.querySelector('a.screen'));
    const frame = Object.assign(document.createElement('iframe'), {
        className: 'screen',
        title: link.title,
        allow: 'autoplay; fullscreen; gamepad',
    });
    const focus = () => frame.contentWindow?.focus();
    frame.addEventListener('load', focus);
    link.addEventListener('click', event => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        frame.src = link.href;
        link.replaceWith(frame);
        stage.classList.add('playing');
    });

    stage.querySelector('.restart')?.addEventListener('click', () => frame.contentWindow?.location.reload());
    const fullscreen = /** @type {HTMLButtonElement} */ (stage.querySelector('.fullscreen'));
    fullscreen.hidden = !document.fullscreenEnabled;
    fullscreen.addEventListener('click', () => frame.requestFullscreen().then(focus));

    // Most examples know only the keyboard, so a phone is given the keys that they use.
    for (const button of /** @type {NodeListOf<HTMLElement>} */ (stage.querySelectorAll('.key'))) {
        const code = button.dataset.code;
        const sends = (/** @type {string} */ type) => (/** @type {Event} */ event) => {
            event.preventDefault();
            const key = code === 'Space' ? ' ' : code;
            frame.contentDocument
                ?.querySelector('canvas')
                ?.dispatchEvent(new KeyboardEvent(type, {code, key, bubbles: true}));
        };
        button.addEventListener('pointerdown', sends('keydown'));
        button.addEventListener('pointerup', sends('keyup'));
        button.addEventListener('pointercancel', sends('keyup'));
        button.addEventListener('contextmenu', event => event.preventDefault());
    }
}

// A link to one of a program's files opens its listing.
document.getElementById(location.hash.slice(1))?.closest('details')?.setAttribute('open', '');
