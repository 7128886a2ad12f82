// Two threads in compiled code see one another's writes as the Java memory model promises.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -Xbatch '-XX:CompileCommand=compileonly,Publication*::*' -XX:+PrintCompilation -cp %t Publication > %t/out
// RUN: FileCheck %s < %t/out && FileCheck %s --check-prefix=COMPILED < %t/out
// CHECK: stale after a volatile read: 0
// CHECK: unset final fields: 0
// CHECK: reads that passed a volatile write: 0
// COMPILED-DAG: Publication::writeVolatile
// COMPILED-DAG: Publication::readVolatile
// COMPILED-DAG: Publication::writeFinal
// COMPILED-DAG: Publication::readFinal
// COMPILED-DAG: Publication::raiseLeft
// COMPILED-DAG: Publication::raiseRight

import java.util.concurrent.Phaser;

public class Publication {
    static final int ROUNDS = 40;
    static final int COUNT = 100_000;

    static int data;
    static volatile int version;

    static void writeVolatile(int base) {
        for (int i = base + 1; i <= base + COUNT; i++) {
            data = i;
            version = i;
        }
    }

    /** Never ends if the volatile read leaves the loop, and counts errors if the plain one does. */
    static int readVolatile(int base) {
        int stale = 0, seen;
        do {
            seen = version;
            if (data < seen) stale++;
        } while (seen < base + COUNT);
        return stale;
    }

    record Box(int value, int[] copy) {}

    static Box shared = new Box(1, new int[] {1}); // Not volatile: only the final fields order its contents.
    static volatile int boxes;

    static void writeFinal(int base) {
        for (int i = base + 1; i <= base + COUNT; i++) {
            shared = new Box(i, new int[] {i});
            if (i % 1_000 == 0) boxes = i;
        }
    }

    static int readFinal(int base) {
        int unset = 0;
        while (boxes < base + COUNT) {
            Box box = shared;
            if (box.value() == 0 || box.copy() == null || box.copy()[0] != box.value()) unset++;
        }
        return unset;
    }

    // A write followed by a read is the one pair that x86 reorders unless there is a fence.
    static volatile int left, right;
    static final int[] seenByLeft = new int[COUNT], seenByRight = new int[COUNT];

    static void raiseLeft() {
        for (int i = 0; i < COUNT; i++) {
            left = i + 1;
            seenByLeft[i] = right;
        }
    }

    static void raiseRight() {
        for (int i = 0; i < COUNT; i++) {
            right = i + 1;
            seenByRight[i] = left;
        }
    }

    /** If step i of one thread missed step j of the other, then step j must have seen step i. */
    static int countMutualMisses() {
        int misses = 0;
        for (int i = 0; i < COUNT; i++) {
            int j = seenByLeft[i];
            if (j < COUNT && seenByRight[j] <= i) misses++;
        }
        return misses;
    }

    public static void main(String[] args) {
        Phaser together = new Phaser(2);
        new Thread(() -> {
            for (int round = 0; round < ROUNDS; round++) {
                together.arriveAndAwaitAdvance();
                writeVolatile(round * COUNT);
                writeFinal(round * COUNT);
                together.arriveAndAwaitAdvance();
                raiseLeft();
                together.arriveAndAwaitAdvance();
            }
        }).start();

        int stale = 0, unset = 0, misses = 0;
        for (int round = 0; round < ROUNDS; round++) {
            // With the writer not yet started, this makes the readers hot however the threads are scheduled.
            for (int i = 0; i < 1_000; i++) stale += readVolatile((round - 1) * COUNT) + readFinal((round - 1) * COUNT);
            together.arriveAndAwaitAdvance();
            stale += readVolatile(round * COUNT);
            unset += readFinal(round * COUNT);
            together.arriveAndAwaitAdvance();
            raiseRight();
            together.arriveAndAwaitAdvance();
            misses += countMutualMisses();
            left = right = 0;
        }
        System.out.println("stale after a volatile read: " + stale);
        System.out.println("unset final fields: " + unset);
        System.out.println("reads that passed a volatile write: " + misses);
    }
}
