// Colours are held as whole numbers from 0 to 255, so that each step rounds exactly as it does on the CPU.

float4 levelsOf(float4 unit) { return floor(unit * 255 + 0.5); }

float4 unpacked(uint word) { return float4(uint4(word, word >> 8, word >> 16, word >> 24) & 255); }

float4 modulated(float4 color, float4 by) { return floor(color * by * (1.0 / 255) + 0.5); }

// `weight` of `b`, out of 256.
float4 mixed(float4 a, float4 b, float weight) { return floor(a + (b - a) * (weight * (1.0 / 256)) + 0.5); }

// Rounds down. Signed division of a negative number is undefined on Vulkan.
int floorDivide(int value, int divisor) {
    int negative = value >> 31;
    return int(uint(value ^ negative) / uint(divisor)) ^ negative;
}
