// Code that allocates with no safepoint still ends in an OutOfMemoryError that its own handler catches, and again later.
// OPTIONS: -Xmx16m
// SKIP(collect, tiered, tier3, random): each collection would verify a full heap
// EXPECT: SmallObjectsRunOut::grow bets on heap_has_room
public class SmallObjectsRunOut {
    Object next;
    long a, b, c, d;

    static boolean grow(int most) {
        SmallObjectsRunOut head = null;
        try {
            for (int i = 0; i < most; i++) {
                SmallObjectsRunOut node = new SmallObjectsRunOut();
                node.next = head;
                head = node;
            }
            return head == null;
        } catch (OutOfMemoryError e) {
            head = null;
            return true;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) grow(5);
        for (int i = 0; i < 3; i++) System.out.println(grow(Integer.MAX_VALUE) + " " + grow(1000));
    }
}
