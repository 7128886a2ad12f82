// A running loop's frame may be replaced by a copy only if nothing else can see it.
// EXPECT: SharedFrames::run[own] keeps no allocation
import hunch.Speculation;
import hunch.Speculation.*;

public class SharedFrames {
    static final int COUNT = 1, LOOP = 2, END = 3;

    static final class Program {
        final String name;
        @Stable("code") final int[] code = {COUNT, LOOP, END};
        Program(String name) { this.name = name; }
    }

    static int[] published;

    static void count(int[] frame) { frame[1] += frame[0]; }

    static int run(@Specialize("program") Program program, int turns) {
        int[] frame = {turns, 0};
        for (int pc = 0; ; ) {
            pc = Speculation.mergePoint(pc, "pc");
            switch (program.code[pc++]) {
                case COUNT -> count(frame);
                case LOOP -> { if (--frame[0] > 0) pc = 0; }
                default -> { return frame[1]; }
            }
        }
    }

    static void publish(int[] frame) { published = frame; }

    static int runPublished(@Specialize("program") Program program, int turns) {
        int[] frame = {turns, 0};
        publish(frame);
        for (int pc = 0; ; ) {
            pc = Speculation.mergePoint(pc, "pc");
            switch (program.code[pc++]) {
                case COUNT -> published[1] += frame[0];
                case LOOP -> { if (--frame[0] > 0) pc = 0; }
                default -> { return frame[1]; }
            }
        }
    }

    /** Two variables name one array, and a third is the caller's. */
    static int runAliased(@Specialize("program") Program program, int[] outer) {
        int[] frame = {outer[0], 0};
        int[] same = frame;
        for (int pc = 0; ; ) {
            pc = Speculation.mergePoint(pc, "pc");
            switch (program.code[pc++]) {
                case COUNT -> outer[1] = same[1] += frame[0];
                case LOOP -> { if (--same[0] > 0) pc = 0; }
                default -> { return frame[1]; }
            }
        }
    }

    /** The variables change places, so that neither always holds the one array. */
    static int runSwapped(@Specialize("program") Program program, int turns) {
        int[] first = {0}, second = {0}, original = first;
        for (int pc = 0; ; ) {
            pc = Speculation.mergePoint(pc, "pc");
            switch (program.code[pc++]) {
                case COUNT -> {
                    int[] other = first;
                    first = second;
                    second = other;
                    first[0] += turns;
                }
                case LOOP -> { if (--turns > 0) pc = 0; }
                default -> { return original[0] ^ first[0] * 3; }
            }
        }
    }

    /** An int that is the same throughout one call is another in the next. */
    static int runWithMode(@Specialize("program") Program program, int turns) {
        int mode = 1, sum = 0;
        for (int pc = 0; ; ) {
            pc = Speculation.mergePoint(pc, "pc");
            switch (program.code[pc++]) {
                case COUNT -> {
                    if (sum == 0) mode = turns;
                    sum += mode;
                }
                case LOOP -> { if (--turns > 0) pc = 0; }
                default -> { return sum; }
            }
        }
    }

    public static void main(String[] args) {
        System.out.println(run(new Program("own"), 40_000));
        System.out.println(runPublished(new Program("published"), 40_000) + " " + published[0] + " " + published[1]);
        int[] outer = {40_000, 0};
        System.out.println(runAliased(new Program("aliased"), outer) + " " + outer[1]);
        System.out.println(runSwapped(new Program("swapped"), 40_001));
        Program moded = new Program("moded");
        System.out.println(runWithMode(moded, 40_000) + " " + runWithMode(moded, 30_000));
    }
}
