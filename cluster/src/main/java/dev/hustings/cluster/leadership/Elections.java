package dev.hustings.cluster.leadership;

import dev.hustings.cluster.links.LinkMetrics;
import dev.hustings.input.Text;
import dev.hustings.layers.IntSet;
import dev.hustings.leadership.Notice;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.pekko.actor.Address;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns the voter's notices, which come on its thread, into the state of each election. Any thread may read that. */
final class Elections {
    private static final Logger LOG = LoggerFactory.getLogger(Leadership.class);
    private static final int MOST = 5_000;

    private final Clerk clerk;
    private final List<Address> voters;
    private final Map<String, Election> byName = new ConcurrentHashMap<>();
    private final Map<String, Term> held = new ConcurrentHashMap<>();
    private final AtomicLong leaderChanges = new AtomicLong();
    private final AtomicLong suspicions = new AtomicLong();
    private volatile Optional<Notice.Chartered> latest = Optional.empty();
    private volatile IntSet suspects = IntSet.EMPTY;
    private volatile boolean supported;

    Elections(Clerk clerk, List<Address> voters) {
        this.clerk = clerk;
        this.voters = voters;
    }

    Election named(String name) {
        Text.inRange("the length of an election's name", name.length(), 1, 255);
        Election known = byName.get(name);
        if (known != null) {
            return known;
        }

        Text.inRange("the number of elections", byName.size() + 1L, 1, MOST);
        Election election = byName.computeIfAbsent(name, unused -> new Election(name, clerk));
        update(election);
        return election;
    }

    Collection<Election> all() {
        return byName.values();
    }

    /** That of its charter, or -1. */
    long epoch() {
        return latest.map(known -> known.charter().epoch()).orElse(-1L);
    }

    boolean isSupported() {
        return supported;
    }

    boolean holdsPekkoLease() {
        return held.keySet().stream().anyMatch(name -> name.startsWith(Election.LEASE_PREFIX));
    }

    LeadershipMetrics metrics(long malformedFrames, List<LinkMetrics> links) {
        return new LeadershipMetrics(
                epoch(),
                latest.filter(Notice.Chartered::seated).isPresent(),
                supported,
                held.size(),
                leaderChanges.get(),
                suspicions.get(),
                suspects.stream().mapToObj(voters::get).toList(),
                malformedFrames,
                links);
    }

    void heard(Notice notice) {
        if (notice instanceof Notice.Renewed renewed) {
            held.values().forEach(term -> term.renew(renewed.until()));
        } else if (notice instanceof Notice.Gained gained) {
            LOG.info("Leading '{}' with token {}", gained.election(), gained.token());
            change(
                    gained.election(),
                    election -> held.put(election.name(), election.gained(gained.token(), gained.until())));
        } else if (notice instanceof Notice.Lost lost) {
            LOG.info("No longer leading '{}' with token {}", lost.election(), lost.token());
            held.remove(lost.election());
            change(lost.election(), Election::lost);
        } else if (notice instanceof Notice.Resigned resigned) {
            change(resigned.election(), election -> election.resigned(epoch()));
        } else if (notice instanceof Notice.Chartered chartered) {
            adopt(chartered);
        } else if (notice instanceof Notice.RolledBack) {
            latest = Optional.empty();
        } else if (notice instanceof Notice.Supported support) {
            supported = support.byMajority();
            all().forEach(this::update);
        } else if (notice instanceof Notice.Suspects now) {
            suspicions.addAndGet(now.positions().minus(suspects).size());
            suspects = now.positions();
        }
    }

    void stopped() {
        supported = false;
        held.clear();
        all().forEach(Election::stopped);
    }

    private void adopt(Notice.Chartered chartered) {
        long earlier = epoch();
        leaderChanges.addAndGet(chartered.charter().terms().values().stream()
                .filter(term -> earlier >= 0 && term.token() > earlier)
                .count());
        latest = Optional.of(chartered);
        all().forEach(this::update);
    }

    private void change(String name, Consumer<Election> change) {
        Election election = named(name);
        change.accept(election);
        update(election);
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
}
