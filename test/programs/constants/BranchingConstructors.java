// A constructor's one store to a field leaves it a constant, whatever branches and loops stand beside it.
// EXPECT: BranchingConstructors::chosen bets on unchanged_field
// EXPECT: BranchingConstructors::summed bets on unchanged_field
public class BranchingConstructors {
    static final class Settings {
        int chosen, summed, repeated, foreign;

        Settings(int size, Settings other) {
            chosen = size > 2 ? size : 2;
            int sum = 0;
            for (int i = 0; i < size; i++) sum += i;
            summed = sum;
            (other != null ? other : this).foreign = size;
            if (other == null) current = this;
            for (int turn = 1; turn <= 3; turn++) {
                repeated = turn;
                System.out.println(total());
            }
        }
    }

    static Settings current;

    static int chosen() { return current.chosen; }
    static int summed() { return current.summed; }
    static int repeated() { return current.repeated; }
    static int foreign() { return current.foreign; }

    static long total() {
        long total = 0;
        for (int i = 0; i < 12000; i++) total += chosen() + summed() + repeated() * 100 + foreign() * 1000;
        return total;
    }

    public static void main(String[] args) {
        new Settings(7, new Settings(5, null));
    }
}
