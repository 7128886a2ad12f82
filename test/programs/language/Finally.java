// Every way out of a try block runs its finally block once, and resources close in reverse order.
// STATS(tier4): deoptimizations.total >= 1
public class Finally {
    static long log;

    static void note(int digit) {
        log = log * 10 + digit;
    }

    static class Resource implements AutoCloseable {
        final int id;
        final boolean fails;

        Resource(int id, boolean fails) {
            this.id = id;
            this.fails = fails;
        }

        @Override
        public void close() throws Exception {
            note(id);
            if (fails) {
                throw new Exception("close " + id);
            }
        }
    }

    static int exits(int way) {
        int value = 1;
        outer:
        for (int i = 0; i < 2; i++) {
            try {
                for (int j = 0; j < 2; j++) {
                    try {
                        switch (way) {
                            case 1: continue outer;
                            case 2: break outer;
                            case 3: return value;
                            case 4, 5, 6: throw new IllegalStateException("body");
                            default: value++;
                        }
                    } finally {
                        note(1);
                        value *= 3;
                        if (way == 5) {
                            break;
                        }
                    }
                }
            } finally {
                note(2);
                if (way == 6) {
                    throw new IllegalArgumentException("finally");
                }
            }
        }
        return value;
    }

    static int resources(int way) throws Exception {
        try (Resource first = new Resource(3, way >= 8);
                Resource absent = null;
                Resource second = new Resource(4, way >= 7)) {
            if (way == 9) {
                throw new Exception("body", new Error("cause"));
            }
            return first.id + second.id;
        }
    }

    static String attempt(int way) {
        log = 0;
        try {
            return exits(way) + resources(way) > 100 ? "large" : "small";
        } catch (Exception e) {
            String text = e.getMessage() + " " + e.getCause();
            for (Throwable suppressed : e.getSuppressed()) {
                text += ", suppressed " + suppressed.getMessage();
            }
            return text;
        }
    }

    public static void main(String[] args) {
        long hash = 0;
        for (int i = 0; i < 15_000; i++) {
            hash = hash * 31 + attempt(0).length() + log;
        }
        for (int i = 0; i < 3000; i++) {
            String outcome = attempt(i % 10);
            hash = hash * 31 + outcome.length() + log;
            if (i < 10 || i >= 2990) {
                System.out.println(i % 10 + ": " + outcome + " " + log);
            }
        }
        System.out.println(hash);
    }
}
