package dev.hustings.benchmarks.failover;

import com.typesafe.config.ConfigFactory;
import dev.hustings.cluster.leadership.Leadership;
import dev.hustings.cluster.node.Jvm;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.cluster.singleton.LeaderSingleton;
import dev.hustings.leadership.Timing;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.MemberStatus;
import org.apache.pekko.cluster.typed.Cluster;
import org.apache.pekko.cluster.typed.ClusterSingleton;
import org.apache.pekko.cluster.typed.SingletonActor;
import org.jgroups.JChannel;
import org.jgroups.Receiver;
import org.jgroups.View;
import org.jgroups.protocols.BARRIER;
import org.jgroups.protocols.FD_ALL3;
import org.jgroups.protocols.FD_SOCK2;
import org.jgroups.protocols.FRAG2;
import org.jgroups.protocols.MERGE3;
import org.jgroups.protocols.MFC;
import org.jgroups.protocols.TCP;
import org.jgroups.protocols.TCPPING;
import org.jgroups.protocols.UFC;
import org.jgroups.protocols.UNICAST3;
import org.jgroups.protocols.VERIFY_SUSPECT2;
import org.jgroups.protocols.pbcast.GMS;
import org.jgroups.protocols.pbcast.NAKACK2;
import org.jgroups.protocols.pbcast.STABLE;

/** One of three processes of a library under test. It prints when it has met the others, and when it begins to lead. */
enum Contender {
    HUSTINGS("Hustings singleton"),
    JGROUPS("JGroups, stock"),
    JGROUPS_TUNED("JGroups, our timeouts"),
    PEKKO("Cluster Singleton");

    static final String READY = "ready";
    static final String LEADS = "leads";
    static final String FAILED = "failed";

    /** JGroups watches for closed sockets on a second port, this far above the first. */
    static final int SECOND_PORT = 100;

    final String title;

    Contender(String title) {
        this.title = title;
    }

    /** Takes the contender's name, this process's index, the three addresses and a folder. */
    public static void main(String[] args) throws Exception {
        Jvm.untilParentEnds(line -> {});
        Thread.currentThread()
                .setUncaughtExceptionHandler((thread, thrown) -> System.out.println(FAILED + ": " + thrown));
        Contender contender = valueOf(args[0]);
        List<Address> members = Nodes.parse(args[2]);
        Address self = members.get(Integer.parseInt(args[1]));
        BooleanSupplier ready = switch (contender) {
            case HUSTINGS -> hustings(self, members, args[2], args[3]);
            case JGROUPS -> jgroups(self, members, 40_000, 5_000, 1_500);
            case JGROUPS_TUNED ->
                jgroups(
                        self,
                        members,
                        Timing.DEFAULT.lease().toMillis(),
                        Timing.DEFAULT.heartbeat().toMillis(),
                        Timing.DEFAULT.margin().toMillis());
            case PEKKO -> pekko(self, members);
        };
        while (!ready.getAsBoolean()) {
            Thread.sleep(20);
        }
        System.out.println(READY);
    }

    private static BooleanSupplier hustings(Address self, List<Address> members, String voters, String folder) {
        ActorSystem<Void> system = Nodes.start(
                self,
                ConfigFactory.parseMap(
                        Map.of("hustings.leadership.voters", voters, "hustings.leadership.data", folder)));
        Nodes.join(system, members);
        LeaderSingleton.of("measured", term -> announcer()).start(system);
        return () -> Leadership.get(system).metrics().supported() && allUp(system);
    }

    private static BooleanSupplier pekko(Address self, List<Address> members) {
        ActorSystem<Void> system = Nodes.start(
                self,
                ConfigFactory.parseMap(Map.of(
                        "pekko.cluster.downing-provider-class",
                        "org.apache.pekko.cluster.sbr.SplitBrainResolverProvider")));
        Nodes.join(system, members);
        ClusterSingleton.get(system).init(SingletonActor.of(announcer(), "measured"));
        return () -> allUp(system);
    }

    /** The stack of JGroups's tcp.xml, on loopback alone and without its diagnostics. Its coordinator is the leader. */
    private static BooleanSupplier jgroups(
            Address self, List<Address> members, long timeout, long interval, long verify) throws Exception {
        System.setProperty("java.net.preferIPv4Stack", "true");
        InetAddress loopback = InetAddress.getLoopbackAddress();
        var tcp = new TCP();
        tcp.setBindAddress(loopback);
        tcp.setBindPort(self.getPort().orElseThrow());
        tcp.setPortRange(0);

        var discovery = new TCPPING();
        discovery.initialHosts(
                List.of(new InetSocketAddress(loopback, members.get(0).getPort().orElseThrow())));
        discovery.setPortRange(0);
        var heartbeats = new FD_ALL3();
        heartbeats.setInterval(interval);
        heartbeats.setTimeout(timeout);
        var channel = new JChannel(
                tcp,
                discovery,
                new MERGE3().setMinInterval(10_000).setMaxInterval(30_000),
                new FD_SOCK2().setBindAddress(loopback).setOffset(SECOND_PORT).setPortRange(0),
                heartbeats,
                new VERIFY_SUSPECT2().setTimeout(verify),
                new BARRIER(),
                new NAKACK2().useMcastXmit(false),
                new UNICAST3(),
                new STABLE(),
                new GMS().printLocalAddress(false).setJoinTimeout(2000),
                new MFC(),
                new UFC(),
                new FRAG2());
        // The handler exists once the stack does, and would open its sockets on connecting.
        tcp.getDiagnosticsHandler().setEnabled(false);
        var leads = new AtomicBoolean();
        channel.setReceiver(new Receiver() {
            @Override
            public void viewAccepted(View view) {
                boolean coordinates = view.getCoord().equals(channel.getAddress());
                if (!leads.getAndSet(coordinates) && coordinates) {
                    System.out.println(LEADS);
                }
            }
        });
        channel.connect("failover");
        return () -> channel.getView().size() == members.size();
    }

    private static Behavior<String> announcer() {
        return Behaviors.setup(context -> {
            System.out.println(LEADS);
            return Behaviors.ignore();
        });
    }

    private static boolean allUp(ActorSystem<?> system) {
        List<MemberStatus> statuses = new ArrayList<>();
        Cluster.get(system).state().getMembers().forEach(member -> statuses.add(member.status()));
        return Collections.frequency(statuses, MemberStatus.up()) == 3;
    }
}
