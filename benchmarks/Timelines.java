/** A long-lived graph with churn: posts survive several collections in the timelines of old objects. */
public class Timelines extends Benchmark {
    static final class Post {
        final Member author;
        final int[] words;

        Post(Member author, int length) {
            this.author = author;
            this.words = new int[length];
        }
    }

    static final class Member {
        final int id;
        final Member[] followers = new Member[4];
        private final Post[] timeline = new Post[8];
        private int received;

        Member(int id) {
            this.id = id;
        }

        void receive(Post post) {
            timeline[received++ & (timeline.length - 1)] = post;
        }

        Post latest() {
            return timeline[(received - 1) & (timeline.length - 1)];
        }
    }

    private final Member[] members = new Member[20_000];

    Timelines() {
        super(2, -7_436_897_588_505_652_237L);
        Rng rng = new Rng(9);
        for (int i = 0; i < members.length; i++) {
            members[i] = new Member(i);
        }
        for (Member member : members) {
            for (int i = 0; i < member.followers.length; i++) {
                member.followers[i] = members[rng.nextInt(members.length)];
            }
        }
    }

    private static void publish(Member author) {
        Post post = new Post(author, 4 + author.id % 13);
        post.words[0] = author.id * 7;
        author.receive(post);
        for (Member follower : author.followers) {
            follower.receive(post);
        }
    }

    @Override
    long round() {
        for (Member member : members) {
            publish(member);
        }
        long hash = 0;
        for (Member member : members) {
            Post post = member.latest();
            hash = hash * 31 + post.author.id + post.words[0] + post.words.length;
        }
        return hash;
    }

    public static void main(String[] args) {
        new Timelines().measure(args);
    }
}
