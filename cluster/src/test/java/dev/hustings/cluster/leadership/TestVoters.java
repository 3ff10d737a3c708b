package dev.hustings.cluster.leadership;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.cluster.node.TestNodes;
import dev.hustings.cluster.wire.Codec;
import dev.hustings.cluster.wire.Vocabulary;
import dev.hustings.leadership.Timing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;

/** Voters on the shared nodes. A loaded machine may end a term at any time, so tests assert only what must hold anyway. */
public final class TestVoters implements AutoCloseable {
    static final Timing QUICK = new Timing(Duration.ofMillis(25), Duration.ofMillis(400), Duration.ofMillis(20), 0.01);

    private final String name = "voters-" + UUID.randomUUID();
    private final Path data;
    private final Map<Integer, Leadership> running = new TreeMap<>();

    public TestVoters(Path data) {
        this.data = data;
    }

    public TestVoters startAll() {
        IntStream.range(0, 3).forEach(this::start);
        return this;
    }

    public Leadership at(int index) {
        return requireNonNull(running.get(index));
    }

    public void stop(int index) {
        requireNonNull(running.remove(index))
                .close()
                .exceptionally(failed -> null)
                .toCompletableFuture()
                .join();
    }

    @Override
    public void close() {
        TestNodes.heal();
        List.copyOf(running.keySet()).forEach(this::stop);
    }

    Leadership start(int index) {
        return start(index, settings(folder(index), TestNodes.addresses(), Duration.ZERO));
    }

    Leadership start(int index, LeadershipSettings settings) {
        ActorSystem<Void> node = TestNodes.all().get(index);
        running.put(index, Leadership.start(node, settings));
        return at(index);
    }

    Leadership start(int index, Timing timing) {
        return start(
                index,
                new LeadershipSettings(name, TestNodes.addresses(), folder(index), false, timing, Duration.ZERO, 1));
    }

    Leadership replace(int index) {
        return start(
                index,
                new LeadershipSettings(name, TestNodes.addresses(), folder(index), true, QUICK, Duration.ZERO, 1));
    }

    /** The epochs in which that voter has saved that it saw the other stores. */
    List<Long> epochsSeenBy(int index) {
        try {
            Object saved = new Codec(new Vocabulary())
                    .decode(Files.readAllBytes(folder(index).resolve("state")), Object.class);
            return Pattern.compile("Edition\\[epoch=(\\d+)")
                    .matcher(saved.toString())
                    .results()
                    .map(found -> Long.valueOf(found.group(1)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    LeadershipSettings settings(Path folder, List<Address> voters, Duration formationDelay) {
        return new LeadershipSettings(name, voters, folder, false, QUICK, formationDelay, 1);
    }

    /** For node 0, as a cluster of its own. */
    LeadershipSettings alone(Path folder, long firstToken) {
        return new LeadershipSettings(
                name, TestNodes.addresses().subList(0, 1), folder, false, QUICK, Duration.ZERO, firstToken);
    }

    Path folder(int index) {
        return data.resolve("voter-" + index);
    }

    /** Waits for one of the running voters to lead. */
    int leaderOf(String election) {
        var found = new AtomicInteger();
        TestNodes.eventually(() -> {
            var leaders = running.keySet().stream()
                    .filter(index -> at(index).election(election).isLeader())
                    .toList();
            assertThat(leaders).hasSize(1);
            found.set(leaders.get(0));
        });
        return found.get();
    }
}
