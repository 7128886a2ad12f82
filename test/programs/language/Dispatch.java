// Which method a call selects: overrides, super and private calls, defaults, bridges, and methods of arrays.
// STATS(tier4): deoptimizations.total >= 1
public class Dispatch {
    interface Named {
        default int id() {
            return secret() + 1;
        }

        private int secret() {
            return 10;
        }

        static int fixed() {
            return 5;
        }
    }

    interface Renamed extends Named {
        @Override
        default int id() {
            return Named.super.id() * 2;
        }
    }

    interface Maker<T> {
        T make(T seed);
    }

    abstract static class Base implements Named {
        int seenByConstructor = size();

        abstract int size();

        private int own() {
            return 1;
        }

        int viaOwn() {
            return own();
        }

        public Number make(Number seed) {
            return seed;
        }
    }

    static class Plain extends Base implements Maker<Number> {
        int size = 3;

        @Override
        int size() {
            return size;
        }

        int own() {
            return 2;
        }
    }

    static class Diamond extends Plain implements Named, Renamed {
        @Override
        public Integer make(Number seed) {
            return seed.intValue() + super.size();
        }
    }

    static class Overrider extends Diamond {
        @Override
        public int id() {
            return super.id() + 1000;
        }

        @Override
        int size() {
            return super.size() + 100;
        }

        @Override
        public int hashCode() {
            return 99;
        }
    }

    class Inner {
        int reach() {
            return ++calls;
        }
    }

    private int calls;

    static int exercise(Plain plain) {
        Named named = plain;
        Base base = plain;
        Maker<Number> maker = plain;
        int hash = named.id() * 31 + base.id();
        hash = hash * 31 + base.size() + base.seenByConstructor;
        hash = hash * 31 + base.viaOwn() * 10 + plain.own();
        return hash * 31 + maker.make(4).intValue() + Named.fixed();
    }

    static int objectMethods(Object object) {
        return (object.equals(object) ? 1 : 0) + (object.hashCode() == System.identityHashCode(object) ? 2 : 0);
    }

    public static void main(String[] args) {
        int captured = args.length + 8;
        Plain anonymous = new Plain() {
            @Override
            int size() {
                return captured;
            }
        };
        Plain[] receivers = {new Plain(), new Diamond(), new Overrider(), anonymous};
        Inner inner = new Dispatch().new Inner();
        for (int kinds = 1; kinds <= receivers.length; kinds++) {
            long hash = 0;
            for (int i = 0; i < 5000; i++) {
                hash = hash * 31 + exercise(receivers[i % kinds]) + objectMethods(receivers[i % kinds]) + inner.reach();
            }
            System.out.println(kinds + " receivers: " + hash + " " + exercise(receivers[kinds - 1]));
        }
        System.out.println(objectMethods(new int[0]) + " " + objectMethods(receivers) + " " + objectMethods("text"));
        try {
            exercise(null);
        } catch (NullPointerException e) {
            System.out.println("null receiver");
        }
    }
}
