# A small synthesizer: reads a score, and writes its samples in sox's text format. Times are in seconds.
#
#   voice WAVE VOLUME PAN DECAY   For the lines after it. WAVE is sine, triangle, pulse, bell or noise; in DECAY, a note
#                                 falls to a third
#   sweep START LENGTH FROM TO    One note that slides between two frequencies
#   notes START STEP NOTES...     A note, such as C#5, on each step. `-` holds the last, `.` rests, and `|` is ignored
#   echo DELAY SHARE              Repeats all that is above it three times, from side to side
#   loop LENGTH LEAD              Goes on for LEAD past LENGTH, where the start plays over the end's last echoes. A loop
#                                 back to LEAD then has no seam
#
# Set `rate` and `channels` with -v.
BEGIN {
    tau = 8 * atan2(1, 1)
    seed = 1
}

function min(a, b) { return a < b ? a : b }
function frames(seconds) { return int(seconds * rate + 0.5) }

function hertzOf(note,    semitone) {
    semitone = index("C D EF G A B", substr(note, 1, 1)) - 10 + (note ~ /#/) - (note ~ /b/)
    return 440 * 2 ^ (substr(note, length(note)) - 4 + semitone / 12)
}

# Waves are sums of their harmonics, so that none aliases. Noise is a new level on each cycle.
function sample(phase, hertz, age,    k, sum) {
    if (wave == "sine") return sin(tau * phase)
    if (wave == "bell") return sin(tau * phase + 1.2 * exp(-9 * age) * sin(3 * tau * phase))
    if (wave == "noise") {
        if (int(phase) != cycle) seed = seed * 16807 % 2147483647
        cycle = int(phase)
        return smoothed += (seed / 2 ^ 30 - 1 - smoothed) * min(1, 3 * hertz / rate)
    }
    for (k = 1; k <= 7 && k * hertz < rate / 2; k += wave == "triangle" ? 2 : 1) {
        if (wave == "triangle") sum += cos(tau * k * phase) / (k * k)
        else sum += sin(tau * k / 8) * cos(tau * k * phase) / k
    }
    return sum
}

function play(start, seconds, from, to,    first, count, i, age, hertz, phase, level) {
    first = frames(start)
    count = frames(seconds)
    for (i = 0; i < count; i++) {
        age = i / rate
        hertz = from * (to / from) ^ (i / count)
        phase += hertz / rate
        level = volume * min(1, age / 0.004) * min(1, (seconds - age) / 0.03) * exp(-age / decay)
        level *= sample(phase, hertz, age)
        left[first + i] += level * min(1, 1 - pan)
        right[first + i] += level * min(1, 1 + pan)
    }
    if (first + count > end) end = first + count
}

$1 == "voice" { wave = $2; volume = $3; pan = $4; decay = $5 }

$1 == "sweep" { play($2, $3, $4, $5) }

$1 == "notes" {
    gsub(/\|/, "")
    for (n = 4; n <= NF; n += steps) {
        for (steps = 1; $(n + steps) == "-"; steps++);
        if ($n != ".") play($2 + (n - 4) * $3, steps * $3, hertzOf($n), hertzOf($n))
    }
}

$1 == "echo" {
    delay = frames($2)
    for (i = end - 1; i >= 0; i--) {
        for (n = 1; n <= 3; n++) {
            if (n % 2) left[i + n * delay] += right[i] * $3 ^ n
            else right[i + n * delay] += left[i] * $3 ^ n
        }
    }
    end += 3 * delay
}

$1 == "loop" {
    lap = frames($2)
    end = lap + frames($3)
    for (i = lap; i < end; i++) {
        left[i] += left[i - lap]
        right[i] += right[i - lap]
    }
}

END {
    printf "; Sample Rate %d\n; Channels %d\n", rate, channels
    for (i = 0; i < end; i++) {
        if (channels == 1) printf "0 %.5f\n", (left[i] + right[i]) / 2
        else printf "0 %.5f %.5f\n", left[i], right[i]
    }
}
