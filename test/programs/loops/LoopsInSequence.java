// Each of several loops in one method is entered with what the earlier ones left.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// STATS(tier4): compilations.osr >= 2
public class LoopsInSequence {
    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 8000; i++) sum += i * i;
        float real = sum;
        int k = 8000;
        do {
            real = real * 0.999f + k;
        } while (--k > 0);
        int[] table = new int[16];
        while (k < 8000) table[k++ & 15] += (int) real;
        System.out.println(sum + " " + (long) real + " " + table[3] + " " + k);
    }
}
