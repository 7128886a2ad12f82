// Entering the innermost loop by OSR gives the loop around it a second way in. With one exit pruned, what follows is
// compiled twice, and each copy must enter the last loop with its own values.
// STATS(tier4): compilations.osr >= 1
public class SecondWayIn {
    static int rounds;

    static int run(int length, int leaveAt) {
        int sum = 0;
        for (int outer = 0; rounds++ < 6; outer++) {
            skipped:
            {
                if ((rounds & 1) == 1) {
                    for (int i = 0; ; i++) {
                        sum += i;
                        if (i == length) break;
                        if (i != leaveAt) continue;
                        break skipped;
                    }
                } else {
                    sum++;
                }
                int key = sum * 7 + outer;
                for (int j = 0; j < 20; j++) {
                    sum += key ^ j;
                }
            }
            sum ^= 5;
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(run(100_000, -1));
    }
}
