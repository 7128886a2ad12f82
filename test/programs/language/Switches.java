// Dense, sparse, string and enum switches, profiled on a few cases and then given all the others.
// STATS(tier4): deoptimizations.total >= 1
public class Switches {
    enum Suit {
        CLUBS, DIAMONDS, HEARTS,
        SPADES {
            @Override
            int rank() {
                return 40;
            }
        };

        int rank() {
            return ordinal();
        }
    }

    static int dense(int key) {
        int result = 0;
        switch (key) {
            case -2: result += 1;
            case -1: result += 2;
            case 0: result += 4; break;
            case 1:
            case 2: return 8;
            default: result += 16;
            case 4: result += 32; break;
            case 5: result = -1;
        }
        return result;
    }

    static int sparse(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> 1;
            case -1000, 1000 -> 2;
            case 0 -> 3;
            case 1 -> 4;
            case 65_536 -> 5;
            case Integer.MAX_VALUE -> 6;
            default -> 7;
        };
    }

    static int atTheLimits(int key) {
        int high = switch (key) {
            case Integer.MAX_VALUE - 2 -> 1;
            case Integer.MAX_VALUE - 1 -> 2;
            case Integer.MAX_VALUE -> 3;
            default -> 0;
        };
        switch (key) {
            default:
        }
        return switch (key) {
            case Integer.MIN_VALUE -> 10;
            case Integer.MIN_VALUE + 1 -> 20;
            case Integer.MIN_VALUE + 2 -> 30;
            default -> high;
        };
    }

    // "Aa" and "BB" have the same hash code.
    static int text(String key) {
        return switch (key) {
            case "Aa" -> 1;
            case "BB" -> 2;
            case "" -> 3;
            default -> 4;
        };
    }

    static int suit(Suit suit) {
        return switch (suit) {
            case CLUBS, SPADES -> suit.rank();
            case DIAMONDS -> 100;
            case HEARTS -> 200;
        };
    }

    static int machine(String input) {
        int state = 0;
        scan:
        for (int i = 0; i < input.length(); i++) {
            switch (input.charAt(i)) {
                case '+': state++; continue;
                case '*': state *= 3; break;
                case '.': break scan;
                case '\uffff': return -state;
                default: state = 0;
            }
            state ^= 1;
        }
        return state;
    }

    public static void main(String[] args) {
        long hash = 0;
        for (int i = 0; i < 15_000; i++) {
            hash = hash * 31 + dense(i & 1) + sparse(i & 1) + atTheLimits(i) + text("Aa") + suit(Suit.CLUBS);
            hash += machine("+*");
        }
        int[] keys = {
            -3, -2, -1, 0, 2, 3, 4, 5, 6, -1000, 999, 1000, 65_536, Integer.MIN_VALUE, Integer.MIN_VALUE + 2,
            Integer.MAX_VALUE - 3, Integer.MAX_VALUE,
        };
        String[] texts = {"Aa", "BB", "C#", "", "++*.+", "+\uffff"};
        Suit[] suits = Suit.values();
        for (int i = 0; i < 3000; i++) {
            int key = keys[i % keys.length];
            String text = texts[i % texts.length];
            int[] results = {dense(key), sparse(key), atTheLimits(key), text(text), suit(suits[i & 3]), machine(text)};
            for (int result : results) {
                hash = hash * 31 + result;
            }
            if (i < keys.length) {
                System.out.println(key + ": " + java.util.Arrays.toString(results));
            }
        }
        System.out.println(hash);
        try {
            suit(null);
        } catch (NullPointerException e) {
            System.out.println("no suit");
        }
    }
}
