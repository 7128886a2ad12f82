// More integers and doubles are live at a trap than there are registers for.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: RegisterPressure::hot traps once for unstable_if
public class RegisterPressure {
    static double hot(int i) {
        long a = i * 3L, b = a ^ 5, c = b * b, d = c - a, e = d >> 1, f = e * 7, g = f + b, h = g ^ c, j = h - d,
             k = j * 9, l = k + e, m = l ^ f, n = m - g, o = n * h, p = o + j, q = p ^ k;
        double r = a / 3.0, s = r * r, t = s - r, u = t / 7, v = u + s, w = v * r, x = w - t, y = x + u, z = y / 9;
        float rr = i / 7f, ss = rr * rr, tt = ss + 1, uu = tt / 3, vv = uu - rr, ww = vv * 2, xx = ww + ss,
              yy = xx - tt, zz = yy / 5;
        if (i >= 3000)
            return (a + b + c + d + e + f + g + h + j + k + l + m + n + o + p + q) % 1000 + r + s + t + u + v + w + x
                    + y + z + rr + ss + tt + uu + vv + ww + xx + yy + zz;
        return q + z + zz;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
