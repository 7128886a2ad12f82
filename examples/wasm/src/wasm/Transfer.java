package wasm;

/**
 * How arguments and results get from one function to another. Each has a numbered place. Numbers in the first places
 * travel as Java's arguments and result, and all else waits here. So only one thread may run WebAssembly at a time.
 */
final class Transfer {
    static final int DIRECT_PLACES = 6;
    static final int MOST_VALUES = 1000;

    static final long[] NUMBERS = new long[DIRECT_PLACES + MOST_VALUES];
    static final Object[] REFERENCES = new Object[DIRECT_PLACES + MOST_VALUES];

    private Transfer() {}

    /** An argument's place is its index. */
    static int placeOfResult(int index) {
        return index == 0 ? 0 : DIRECT_PLACES + index;
    }

    /** `direct` has the first places, for one frame. */
    static void send(long[] direct, int place, long bits) {
        if (place < DIRECT_PLACES) direct[place] = bits;
        else NUMBERS[place] = bits;
    }

    static long receive(long[] direct, int place) {
        return place < DIRECT_PLACES ? Slots.take(direct, place) : NUMBERS[place];
    }
}
