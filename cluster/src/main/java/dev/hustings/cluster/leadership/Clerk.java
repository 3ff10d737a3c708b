package dev.hustings.cluster.leadership;

import static java.util.stream.Collectors.joining;

import dev.hustings.cluster.host.FileStore;
import dev.hustings.cluster.host.HostListener;
import dev.hustings.cluster.host.Hosting;
import dev.hustings.cluster.host.ProtocolHost;
import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.links.Switchboard;
import dev.hustings.cluster.wire.MalformedException;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.layers.IntSet;
import dev.hustings.leadership.Leases;
import dev.hustings.leadership.Notice;
import dev.hustings.leadership.Request;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hosts the voter, and turns its notices into the state of the elections. The notices come on the voter's thread. */
final class Clerk implements HostListener {
    private static final Logger LOG = LoggerFactory.getLogger(Leadership.class);
    private static final int MOST_ELECTIONS = 5_000;

    final CompletableFuture<String> turnedAway = new CompletableFuture<>();
    final CompletableFuture<Void> stopped = new CompletableFuture<>();

    private final ActorSystem<?> system;
    private final LeadershipSettings settings;
    private final List<Address> voters;
    private final FileStore store;
    private final Map<String, Election> elections = new ConcurrentHashMap<>();
    private final Map<String, Term> held = new ConcurrentHashMap<>();
    private final Map<Integer, Long> strangers = new HashMap<>();
    private final AtomicLong leaderChanges = new AtomicLong();
    private final AtomicLong suspicions = new AtomicLong();
    private final ProtocolHost host;
    private volatile Optional<Notice.Chartered> latest = Optional.empty();
    private volatile IntSet suspects = IntSet.EMPTY;
    private volatile boolean supported;
    private volatile boolean applies;
    private boolean claimedByOutsider;
    private boolean mayForm;
    private volatile boolean stopping;

    Clerk(ActorSystem<?> system, LeadershipSettings settings) {
        var hosting = Hosting.of(settings.name(), Leases.voters(settings.timing()), settings.voters());
        Switchboard.of(system).placeAmong(hosting.members());
        this.system = system;
        this.settings = settings;
        this.voters = hosting.members();
        this.applies = settings.replace();
        // A store that voted among other members could be counted in two majorities, so the members are in its name.
        String members = voters.stream().map(Addresses::text).collect(joining(","));
        this.store = FileStore.open(settings.data(), "voter " + Addresses.text(self()) + " of " + members);
        try {
            this.host = hosting.withStore(store).start(system, this);
        } catch (RuntimeException e) {
            store.close();
            throw e.getCause() instanceof MalformedException
                    ? new BadInputException(
                            e.getMessage() + "; empty the folder, and start this node as a replacement", e)
                    : e;
        }
        if (applies) {
            admit();
        }
    }

    Election election(String name) {
        Text.inRange("the length of an election's name", name.length(), 1, 255);
        Election known = elections.get(name);
        if (known != null) {
            return known;
        }
        Text.inRange("the number of elections", elections.size() + 1L, 1, MOST_ELECTIONS);
        Election election = elections.computeIfAbsent(name, unused -> new Election(name, this));
        update(election);
        return election;
    }

    Collection<Election> elections() {
        return elections.values();
    }

    void give(Request request) {
        host.give(request);
    }

    void admit() {
        applies = true;
        give(new Request.Replace());
    }

    /** A node that counts this one among other voters shows that a cluster exists, which a new one would rival. */
    synchronized void formUnlessOpposed() {
        if (!claimedByOutsider) {
            mayForm = true;
            give(new Request.Form(settings.firstToken()));
        }
    }

    void explainWait() {
        if (latest.isEmpty() && !stopping) {
            List<String> absent = host.links().stream()
                    .filter(link -> !link.hasMet())
                    .map(link -> Addresses.text(link.node()))
                    .toList();
            LOG.warn(
                    "No leader yet: this node's store is empty, and {}{}",
                    applies
                            ? "a replacement needs a majority of the old stores"
                            : "a first formation needs every voter",
                    absent.isEmpty()
                            ? ""
                            : "; not reached: " + String.join(", ", absent)
                                    + "; each must be running, and written exactly as it listens");
        }
    }

    void close() {
        // A client of Pekko's Lease has no token, and needs the margin to stop, so its successor must wait.
        if (held.keySet().stream().noneMatch(name -> name.startsWith(Election.LEASE_PREFIX))) {
            give(new Request.Leave());
        }
        host.close();
    }

    LeadershipMetrics metrics() {
        return new LeadershipMetrics(
                epoch(),
                latest.filter(Notice.Chartered::seated).isPresent(),
                supported,
                held.size(),
                leaderChanges.get(),
                suspicions.get(),
                suspects.stream().mapToObj(voters::get).toList(),
                Switchboard.of(system).malformedFrames(),
                host.links());
    }

    long nanos() {
        return host.now().toNanos();
    }

    Address self() {
        return system.address();
    }

    Executor executor() {
        return system.executionContext();
    }

    boolean hasStopped() {
        return stopping;
    }

    @Override
    public void output(Object notice) {
        if (notice instanceof Notice.Renewed renewed) {
            held.values().forEach(term -> term.renew(renewed.until()));
        } else if (notice instanceof Notice.Gained gained) {
            LOG.info("Leading '{}' with token {}", gained.election(), gained.token());
            Election election = election(gained.election());
            held.put(gained.election(), election.gained(gained.token(), gained.until()));
            update(election);
        } else if (notice instanceof Notice.Lost lost) {
            LOG.info("No longer leading '{}' with token {}", lost.election(), lost.token());
            held.remove(lost.election());
            election(lost.election()).lost();
            update(election(lost.election()));
        } else if (notice instanceof Notice.Resigned resigned) {
            election(resigned.election()).resigned(epoch());
            update(election(resigned.election()));
        } else if (notice instanceof Notice.Chartered chartered) {
            adopt(chartered);
        } else if (notice instanceof Notice.Supported support) {
            supported = support.byMajority();
            elections.values().forEach(this::update);
        } else if (notice instanceof Notice.Suspects now) {
            suspicions.addAndGet(now.positions().minus(suspects).size());
            suspects = now.positions();
        } else if (notice instanceof Notice.Stranger stranger) {
            report(stranger);
        }
    }

    @Override
    public synchronized void refused(Address node, String why) {
        if (!voters.contains(node) && latest.isEmpty()) {
            claimedByOutsider = true;
            if (mayForm) {
                give(new Request.Abstain());
            }
            turnAway(Addresses.text(node) + " counts this node among other voters, so it forms no cluster of its own;"
                    + " give every node the same members");
        }
    }

    @Override
    public void stopped(Optional<Throwable> cause) {
        stopping = true;
        supported = false;
        held.clear();
        try {
            elections.values().forEach(Election::stopped);
            store.close();
        } finally {
            cause.ifPresentOrElse(stopped::completeExceptionally, () -> stopped.complete(null));
        }
    }

    private void adopt(Notice.Chartered chartered) {
        long earlier = epoch();
        leaderChanges.addAndGet(chartered.charter().terms().values().stream()
                .filter(term -> earlier >= 0 && term.token() > earlier)
                .count());
        latest = Optional.of(chartered);
        elections.values().forEach(this::update);
        if (!chartered.seated() && !applies) {
            turnAway("the store in " + settings.data() + " is not the one that the cluster knows at "
                    + Addresses.text(self())
                    + ", so it cannot vote; if that one was wiped or lost, admit this as its replacement");
        }
    }

    private void turnAway(String why) {
        if (turnedAway.complete(why)) {
            LOG.error("{}", why);
        }
    }

    private void report(Notice.Stranger stranger) {
        if (!Objects.equals(strangers.put(stranger.position(), stranger.store()), stranger.store())) {
            LOG.error(
                    "{} is ignored: its store {}",
                    Addresses.text(voters.get(stranger.position())),
                    stranger.foreign()
                            ? "and this node's belong to clusters that were formed apart; check both data folders"
                            : "is not the one that was recorded, and has not been admitted as a replacement");
        }
    }

    /** Reads the charter under the election's lock, so that a caller's thread cannot overwrite it with an older one. */
    private void update(Election election) {
        synchronized (election) {
            Optional<Leader> elected = latest.map(
                            known -> known.charter().terms().get(election.name()))
                    .map(term -> new Leader(voters.get(term.holder()), term.token()));
            election.update(elected, supported);
        }
    }

    private long epoch() {
        return latest.map(known -> known.charter().epoch()).orElse(-1L);
    }
}
