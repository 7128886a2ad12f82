// A promotion meets three values, one after the other.
//
// RUN: %build
// DEFINE: %{promote} = %optimize -cp %t:%speculation-jar -XX:EventLog=%t/log
// RUN: %{promote} Promotions 2>&1 | count 0
// RUN: not grep '"event":"generic"' %t/log
//
// RUN: %{promote} -XX:PromotionCacheSize=2 Promotions 2>&1 | grep "'mode' keeps changing.* Seen: 0, 1, 2"
// RUN: %{promote} -XX:PromotionCacheSize=2 -XX:-WarnOnGenericSites Promotions 2>&1 | count 0
// RUN: grep '"event":"generic"' %t/log
import hunch.Speculation;

public class Promotions {
    static int hot(int mode) {
        return 100 / (1 + Speculation.promote(mode, "mode"));
    }

    public static void main(String[] args) {
        for (int i = 0; i < 6000; i++) {
            hot(i / 2000);
        }
    }
}
