// What each case is given: its pixel as `x` and `y`, the same from 0 to 1 as `u` and `v`, and the rectangle's `five`.
static int x, y, five;
static float u, v;

float4 shade();

float4 bytes(int r, int g, int b, int a) { return (int4(r, g, b, a) & 255) / 255.0; }

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    x = int(position.x);
    y = int(position.y);
    u = position.x / 45;
    v = position.y / 19;
    five = WeftData[record];
    weftLoadParameters(record + 1);
    return shade();
}
