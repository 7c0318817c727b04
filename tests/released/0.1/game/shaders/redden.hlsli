float4 redden(float4 pixel, float by) { return pixel + float4(by, 0, 0, 0); }
