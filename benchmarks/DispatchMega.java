/** Virtual dispatch: one call site that sees six classes, so that it must stay a real virtual call. */
public class DispatchMega extends Benchmark {
    abstract static class Filter {
        abstract int apply(int sample);
    }

    static final class Gain extends Filter {
        private final int eighths;

        Gain(int eighths) {
            this.eighths = eighths;
        }

        @Override
        int apply(int sample) {
            return sample * eighths / 8;
        }
    }

    static final class Offset extends Filter {
        private final int amount;

        Offset(int amount) {
            this.amount = amount;
        }

        @Override
        int apply(int sample) {
            return sample + amount;
        }
    }

    static final class Clip extends Filter {
        private final int limit;

        Clip(int limit) {
            this.limit = limit;
        }

        @Override
        int apply(int sample) {
            return Math.max(-limit, Math.min(limit, sample));
        }
    }

    static final class Invert extends Filter {
        @Override
        int apply(int sample) {
            return -sample;
        }
    }

    static final class Smooth extends Filter {
        private int level;

        @Override
        int apply(int sample) {
            level += (sample - level) >> 1;
            return level;
        }
    }

    static final class Echo extends Filter {
        private final int[] history = new int[64];
        private int position;

        @Override
        int apply(int sample) {
            int delayed = history[position];
            history[position] = sample;
            position = (position + 1) % history.length;
            return sample + delayed / 4;
        }
    }

    private final int[] samples = new int[20_000];

    DispatchMega() {
        super(20, 3_408_677_331_227_001_929L);
        Rng rng = new Rng(3);
        for (int i = 0; i < samples.length; i++) {
            samples[i] = rng.nextInt(65_536) - 32_768;
        }
    }

    private static int process(Filter[] chain, int sample) {
        for (Filter filter : chain) {
            sample = filter.apply(sample);
        }
        return sample;
    }

    @Override
    long round() {
        Filter[] chain = {
            new Gain(11), new Smooth(), new Offset(40), new Echo(), new Clip(30_000), new Invert(),
            new Echo(), new Gain(7), new Invert(), new Offset(-15), new Smooth(), new Clip(20_000),
        };
        long hash = 0;
        for (int sample : samples) {
            hash = hash * 31 + process(chain, sample);
        }
        return hash;
    }

    public static void main(String[] args) {
        new DispatchMega().measure(args);
    }
}
