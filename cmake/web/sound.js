// The game's sound, as a queue of buffers that play end to end. That needs no secure page and no second thread.

/** How far ahead the queue is kept, in seconds. It grows when the queue runs dry, and slowly shrinks back. */
const soundLead = {least: 0.05, most: 0.2, growth: 1.5, recoveryPerSecond: 0.002};
/** The queue always ends in a fade this long, which more sound cancels. So a stall or a hidden tab makes no click. */
const soundFade = 0.004;
let sound;

page.openSound = sampleRate => {
    try {
        const context = new AudioContext({sampleRate});
        const gain = new GainNode(context, {gain: 0});
        gain.connect(context.destination);
        // `end` is the frame at which the queue ends.
        sound = {context, gain, end: 0, lead: soundLead.least};
    } catch (error) {
        console.warn(`weft: there is no sound: ${error.message}`);
    }
};

page.closeSound = () => {
    sound?.context.close();
    sound = undefined;
};

onGesture.push(() => sound && sound.context.state !== 'running' && sound.context.resume());

/** How many frames the queue lacks, or -1 while nothing can be heard. */
page.soundWanted = () => {
    if (sound?.context.state !== 'running') return -1;
    const {currentTime, sampleRate, baseLatency} = sound.context, level = sound.gain.gain;
    // The browser may already be at work on whatever comes before this.
    const soonest = currentTime + baseLatency + soundFade;
    const queued = sound.end / sampleRate - soonest;
    if (queued < 0) {
        if (queued > -soundLead.most && sound.end > 0) sound.lead = Math.min(sound.lead * soundLead.growth, soundLead.most);
        sound.end = Math.ceil(soonest * sampleRate);
        level.setValueAtTime(0, sound.end / sampleRate);
        level.linearRampToValueAtTime(1, sound.end / sampleRate + soundFade);
    }
    const wanted = Math.max(0, Math.round((sound.lead - Math.max(queued, 0)) * sampleRate));
    if (queued >= 0 && wanted > 0) level.cancelScheduledValues((sound.end - 1) / sampleRate - soundFade);
    return wanted;
};

page.queueSound = stereo => {
    const {context, gain} = sound, {sampleRate} = context, length = stereo.length / 2;
    const buffer = new AudioBuffer({length, sampleRate, numberOfChannels: 2});
    for (const side of [0, 1]) {
        const samples = buffer.getChannelData(side);
        for (let frame = 0; frame < length; ++frame) samples[frame] = stereo[2 * frame + side];
    }
    const source = new AudioBufferSourceNode(context, {buffer});
    source.connect(gain);
    source.start(sound.end / sampleRate);
    sound.end += length;
    gain.gain.setValueAtTime(1, sound.end / sampleRate - soundFade);
    gain.gain.linearRampToValueAtTime(0, sound.end / sampleRate);
    sound.lead = Math.max(soundLead.least, sound.lead - soundLead.recoveryPerSecond * length / sampleRate);
};
