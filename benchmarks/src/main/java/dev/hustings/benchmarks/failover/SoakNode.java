package dev.hustings.benchmarks.failover;

import com.typesafe.config.ConfigFactory;
import dev.hustings.cluster.group.Group;
import dev.hustings.cluster.group.Membership;
import dev.hustings.cluster.leadership.Election;
import dev.hustings.cluster.leadership.ElectionEvent;
import dev.hustings.cluster.leadership.Leadership;
import dev.hustings.cluster.leadership.Term;
import dev.hustings.cluster.links.Switchboard;
import dev.hustings.cluster.node.Jvm;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.input.Text;
import dev.hustings.multicast.Payload;
import dev.hustings.order.Notice;
import dev.hustings.order.Snapshot;
import dev.hustings.random.Dice;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;

/**
 * A node of the soak, with default settings: a candidate that writes while it leads, and a member of a totally ordered
 * group. It prints all that it does for the {@link Witness}, with times from the clock that one machine's JVMs share.
 */
final class SoakNode {
    private final CompletableFuture<Membership> member = new CompletableFuture<>();
    private long digest;

    private SoakNode() {}

    /** Takes this node's index, the addresses, a folder, whether it replaces a store, and a name for this life. */
    public static void main(String[] args) throws InterruptedException {
        List<Address> members = Nodes.parse(args[1]);
        Path folder = Path.of(args[2]);
        ActorSystem<Void> system = Nodes.start(
                members.get(Integer.parseInt(args[0])),
                ConfigFactory.parseMap(Map.of(
                        "hustings.leadership.voters", args[1],
                        "hustings.leadership.data", folder.resolve("voter").toString(),
                        "hustings.leadership.replace", args[3])));
        Jvm.untilParentEnds(line -> Switchboard.of(system)
                .dropFramesTo(to -> Text.items(line).contains(Integer.toString(members.indexOf(to)))));
        Nodes.join(system, members);
        var node = new SoakNode();
        node.member.complete(
                Group.totalOrder("soak", members, folder.resolve("group")).join(system, node::heard));
        Election election = Leadership.get(system).election("soak");
        election.listen(SoakNode::print);
        election.campaign();
        new Thread(() -> node.multicast(args[4])).start();
        write(election);
    }

    /** Nearly all its time is spent between the check and the write, so that is where a freeze falls. */
    private static void write(Election election) throws InterruptedException {
        while (true) {
            long before = System.nanoTime();
            Optional<Term> term = election.term();
            long after = System.nanoTime();
            term.ifPresent(valid -> System.out.println("valid " + valid.token() + " " + before + " " + after));
            Thread.sleep(10);
            term.ifPresent(valid -> System.out.println("write " + valid.token()));
        }
    }

    private static void print(ElectionEvent event) {
        if (event instanceof ElectionEvent.Gained gained) {
            System.out.println("gained " + gained.token());
            long before = System.nanoTime();
            if (gained.term().isValid()) {
                long after = System.nanoTime();
                System.out.println("valid " + gained.token() + " " + before + " " + after);
            }
        } else if (event instanceof ElectionEvent.Lost lost) {
            System.out.println("lost " + lost.token());
        } else if (event instanceof ElectionEvent.LeaderChanged changed
                && changed.leader().isPresent()) {
            System.out.println("follows " + changed.leader().get().token());
        }
    }

    private void multicast(String life) {
        for (long number = 0; ; number++) {
            var sent = member.join().multicast(Payload.of(life + ":" + number));
            if (sent.handle((done, failure) -> failure != null)
                    .toCompletableFuture()
                    .join()) {
                return;
            }
            LockSupport.parkNanos(50_000_000);
        }
    }

    /** The digest is the replicated state, so a wrong snapshot shows as a wrong delivery. */
    private void heard(Notice notice) {
        if (notice instanceof Notice.Delivered delivered) {
            long position = delivered.position();
            for (Payload payload : delivered.packet().payloads()) {
                digest = Dice.mix(digest, payload.hashCode());
                System.out.println("delivered " + position++ + " " + payload.text() + " " + digest);
            }
        } else if (notice instanceof Notice.SnapshotWanted wanted) {
            member.join().supply(new Snapshot(wanted.checkpoint(), Payload.of(digest)));
        } else if (notice instanceof Notice.Restored restored) {
            digest = restored.state().number();
            System.out.println("restored " + restored.position());
        } else if (notice instanceof Notice.Recovered
                || (notice instanceof Notice.Started started && started.incarnation() == 0)) {
            System.out.println("recovered");
        }
    }
}
