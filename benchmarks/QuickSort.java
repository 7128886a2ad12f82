/** Sorting primitives: unpredictable branches and array accesses. */
public class QuickSort extends Benchmark {
    private static final int INSERTION_LIMIT = 12;
    private final int[] input = new int[30_000];

    QuickSort() {
        super(10, 8_050_245_891_017_288_690L);
        Rng rng = new Rng(16);
        for (int i = 0; i < input.length; i++) {
            input[i] = rng.nextInt(1_000_000);
        }
    }

    private static void insertionSort(int[] values, int low, int high) {
        for (int i = low + 1; i <= high; i++) {
            int value = values[i];
            int j = i;
            for (; j > low && values[j - 1] > value; j--) {
                values[j] = values[j - 1];
            }
            values[j] = value;
        }
    }

    private static void sort(int[] values, int low, int high) {
        if (high - low < INSERTION_LIMIT) {
            insertionSort(values, low, high);
            return;
        }
        int pivot = values[(low + high) >>> 1];
        int i = low;
        int j = high;
        while (i <= j) {
            while (values[i] < pivot) {
                i++;
            }
            while (values[j] > pivot) {
                j--;
            }
            if (i <= j) {
                int swapped = values[i];
                values[i++] = values[j];
                values[j--] = swapped;
            }
        }
        sort(values, low, j);
        sort(values, i, high);
    }

    @Override
    long round() {
        int[] values = input.clone();
        sort(values, 0, values.length - 1);
        long hash = values[0];
        for (int i = 1; i < values.length; i++) {
            check(values[i - 1] <= values[i], "out of order");
            hash = hash * 31 + values[i];
        }
        return hash;
    }

    public static void main(String[] args) {
        new QuickSort().measure(args);
    }
}
