// Regions that lock one object in a row may be joined, but still exclude other threads and leave it unlocked.
// EXPECT: Coarsened::thrice reaches tier 4
public class Coarsened {
    long left;
    long right;
    int[] table = new int[4];

    synchronized void move() {
        left++;
        right--;
    }

    synchronized boolean isBalanced(int index) {
        return left + right == table[index];
    }

    boolean thrice(int index) {
        move();
        move();
        return isBalanced(index);
    }

    void work() {
        for (int i = 0; i < 5000; i++) {
            try {
                if (!thrice(i < 4000 ? i & 3 : i & 7)) System.out.println("torn");
            } catch (ArrayIndexOutOfBoundsException e) {
                if (Thread.holdsLock(this)) System.out.println("still held");
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Coarsened shared = new Coarsened();
        Thread other = new Thread() {
            @Override
            public void run() {
                shared.work();
            }
        };
        other.start();
        shared.work();
        other.join();
        System.out.println(shared.left + " " + shared.right);
    }
}
