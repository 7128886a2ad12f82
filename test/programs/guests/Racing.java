// Threads race to make the versions and the positions of the same guest functions, while others are dropped.
// EXPECT: Racing::run keeps no allocation
import hunch.Speculation;
import hunch.Speculation.*;

public class Racing {
    static final int MIX = 1, AGAIN = 2, END = 3;

    static final class Program {
        @Stable("code") final int[] code;
        Program(int seed) { code = new int[] {MIX, seed, MIX, seed * 7, AGAIN, 0, END, 1}; }
    }

    static int run(@Specialize("program") Program program, int turns) {
        int[] frame = {1, turns};
        for (int pc = 0; ; ) {
            pc = Speculation.mergePoint(pc, "pc");
            int operand = program.code[pc + 1];
            switch (program.code[pc]) {
                case MIX -> { frame[0] = frame[0] * 31 + operand; pc += 2; }
                case AGAIN -> pc = --frame[1] > 0 ? operand : pc + 2;
                default -> { return frame[0]; }
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Program[] shared = {new Program(1), new Program(2), new Program(3)};
        long[] totals = new long[4];
        Thread[] threads = new Thread[totals.length];
        for (int t = 0; t < threads.length; t++) {
            int me = t;
            threads[t] = new Thread(() -> {
                for (int i = 0; i < 1500; i++) totals[me] += run(i % 100 == 0 ? new Program(i) : shared[i % 3], 20 + me);
            });
            threads[t].start();
        }
        for (int t = 0; t < threads.length; t++) {
            threads[t].join();
            System.out.println(totals[t]);
        }
    }
}
