package dev.hustings.cluster.links;

import dev.hustings.cluster.links.Frame.Hello;
import dev.hustings.cluster.wire.MalformedException;
import dev.hustings.cluster.wire.Vocabulary;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.pekko.actor.ActorSelection;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.Extension;
import org.apache.pekko.actor.typed.ExtensionId;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Internal: finds the stations of one actor system for the greetings that arrive there. Once two stations have met, their frames
 * go straight from one actor to the other, whose name holds its incarnation. Thread-safe.
 */
public final class Switchboard implements Extension {
    private static final Logger LOG = LoggerFactory.getLogger(Switchboard.class);
    private static final String NAME = "hustings";

    private static final class Id extends ExtensionId<Switchboard> {
        @Override
        public Switchboard createExtension(ActorSystem<?> system) {
            return new Switchboard(system);
        }
    }

    private static final Id ID = new Id();

    private final ActorSystem<?> system;
    private final Map<String, ActorRef<Object>> stations = new HashMap<>();
    private final AtomicLong malformed = new AtomicLong();
    private final ScheduledThreadPoolExecutor clock;
    private volatile Consumer<Roster> onInvitation = roster -> {};
    private volatile Predicate<Address> drops = node -> false;

    private Switchboard(ActorSystem<?> system) {
        this.system = system;
        // Pekko's scheduler ticks every 10 ms, which is many round trips.
        this.clock = new ScheduledThreadPoolExecutor(
                1,
                task -> {
                    var thread = new Thread(task, system.name() + "-hustings-clock");
                    thread.setDaemon(true);
                    return thread;
                },
                new ThreadPoolExecutor.DiscardPolicy());
        clock.setRemoveOnCancelPolicy(true);
        system.classicSystem().registerOnTermination((Runnable) clock::shutdownNow);
        system.systemActorOf(Behaviors.receiveMessage(this::route), NAME, Props.empty());
    }

    /** The system's switchboard. A system without remoting is refused. */
    public static Switchboard of(ActorSystem<?> system) {
        if (system.address().hasLocalScope()) {
            throw new BadInputException(
                    "the actor system '" + system.name() + "' is local; set pekko.actor.provider = cluster");
        }
        return system.registerExtension(ID);
    }

    /** How many frames this node has dropped because they were damaged, of another version, or named foreign types. */
    public long malformedFrames() {
        return malformed.get();
    }

    /**
     * For tests of partitions and loss: from now on, drops each frame whose destination meets the condition. Pekko's own
     * traffic goes on.
     */
    public void dropFramesTo(Predicate<Address> condition) {
        drops = condition;
    }

    /** Calls {@code host} when the first member of a roster greets this node, and no station has the roster's name. */
    public void onInvitation(Consumer<Roster> host) {
        onInvitation = host;
    }

    /** Adds the packages of {@code hustings.cluster.wire.packages} to the vocabulary. */
    public void admitConfiguredPackages(Vocabulary vocabulary) {
        for (String name : system.settings().config().getStringList("hustings.cluster.wire.packages")) {
            vocabulary.admitPackage(name, system.dynamicAccess().classLoader());
        }
    }

    /** This node's place among the members. A list that leaves it out is refused. */
    public int placeAmong(List<Address> members) {
        int place = members.indexOf(system.address());
        if (place < 0) {
            throw new BadInputException("this node, " + system.address() + ", is not among the members "
                    + Text.some(members, Address::toString) + "; list it exactly as it listens");
        }
        return place;
    }

    synchronized ActorRef<Object> open(String name, long incarnation, Behavior<Object> station) {
        if (stations.containsKey(name)) {
            throw new BadInputException(Text.quoted(name) + " is running on this node already; close it first");
        }
        ActorRef<Object> actor = system.systemActorOf(
                station, actorName(incarnation), DispatcherSelector.fromConfig("hustings.cluster.dispatcher"));
        stations.put(name, actor);
        return actor;
    }

    synchronized void close(String name) {
        stations.remove(name);
    }

    ScheduledExecutorService clock() {
        return clock;
    }

    Link.Carrier carrierTo(Address node) {
        // Only a selection gets through the quarantine of an earlier system at the same address.
        ActorSelection board = system.classicSystem().actorSelection(node + "/system/" + NAME);
        return new Link.Carrier() {
            private long resolved;
            private @Nullable ActorRef<Object> station;

            @Override
            public void carry(long incarnation, byte[] frame) {
                if (drops.test(node)) {
                    return;
                }
                if (incarnation == 0) {
                    board.tell(frame, org.apache.pekko.actor.ActorRef.noSender());
                    return;
                }
                if (station == null || resolved != incarnation) {
                    station = ActorRefResolver.get(system).resolveActorRef(node + "/system/" + actorName(incarnation));
                    resolved = incarnation;
                }
                station.tell(frame);
            }
        };
    }

    /** The frame that a message holds. Anything else is dropped and counted. */
    Optional<Frame> parse(Object message) {
        try {
            if (message instanceof byte[] bytes) {
                return Optional.of(Frame.parse(bytes));
            }
            throw new MalformedException("it is a " + message.getClass().getName());
        } catch (MalformedException e) {
            dropped(e);
            return Optional.empty();
        }
    }

    /** Logs the first, second, fourth, eighth... so that a flood of bad frames cannot flood the log. */
    void dropped(MalformedException why) {
        long count = malformed.incrementAndGet();
        if (Long.bitCount(count) == 1) {
            LOG.warn("Dropped a malformed frame ({} so far): {}", count, why.getMessage());
        }
    }

    private Behavior<Object> route(Object message) {
        if (parse(message).orElse(null) instanceof Hello hello) {
            if (hello.from() == 0 && station(hello.name()).isEmpty()) {
                invite(hello.roster());
            }
            station(hello.name()).ifPresent(station -> station.tell(message));
        }
        return Behaviors.same();
    }

    private void invite(Roster roster) {
        try {
            onInvitation.accept(roster);
        } catch (RuntimeException e) {
            dropped(new MalformedException("it is an invitation that cannot be taken up: " + e.getMessage(), e));
        }
    }

    private synchronized Optional<ActorRef<Object>> station(String name) {
        return Optional.ofNullable(stations.get(name));
    }

    private static String actorName(long incarnation) {
        return NAME + "-" + Long.toHexString(incarnation);
    }
}
