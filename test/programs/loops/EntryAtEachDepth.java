// On-stack replacement enters a nest of three loops at each of its heads.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// STATS(tier4): compilations.osr >= 1
public class EntryAtEachDepth {
    static long hot(int outer, int middle, int inner) {
        long sum = 0;
        for (int a = 0; a < outer; a++) {
            double scale = a + 0.5;
            for (int b = 0; b < middle; b++) {
                long offset = (long) (scale * b);
                for (int c = 0; c < inner; c++) sum += offset ^ c;
                sum -= offset;
            }
            sum += (long) scale;
        }
        return sum;
    }

    public static void main(String[] args) {
        Trace.add(hot(7000, 0, 0));
        Trace.add(hot(2, 7000, 0));
        Trace.add(hot(2, 2, 7000));
        Trace.print("nest");
    }
}
