package dev.hustings.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hustings.cluster.host.FileStore;
import dev.hustings.cluster.leadership.Loopback;
import dev.hustings.cluster.node.Jvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeCommandTest {
    private record Event(int node, String name, long token) {}

    private final String members = Loopback.freeAddresses(3);
    private final List<String> addresses = List.of(members.split(",", -1));
    private final Map<Integer, Jvm> running = new HashMap<>();
    private final BlockingQueue<Event> unread = new LinkedBlockingQueue<>();
    private final List<Event> events = new ArrayList<>();
    private final Path data;

    NodeCommandTest(@TempDir Path data) {
        this.data = data;
    }

    @AfterEach
    void killNodes() {
        running.values().forEach(Jvm::close);
    }

    /** One story, because each process takes seconds to start. A loaded machine may add terms of its own. */
    @Test
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @DisabledOnOs(OS.WINDOWS)
    void leadershipSurvivesAFreezeAKillAWipeAndAShutdown() throws IOException, InterruptedException {
        IntStream.range(0, 3).forEach(this::start);
        Event first = await(event -> event.name().equals("gained"));

        signal("STOP", first.node());
        Event second = await(event -> isGainAfter(first, event));
        signal("CONT", first.node());
        await(new Event(first.node(), "lost", first.token())::equals);

        process(second.node()).destroyForcibly().waitFor();
        Event third = await(event -> isGainAfter(second, event));

        Files.delete(folder(second.node()).resolve("state"));
        start(second.node());
        assertThat(process(second.node()).waitFor())
                .as("the status of a wiped node")
                .isEqualTo(2);
        start(second.node(), "--replace", "--follow");
        await(event ->
                event.node() == second.node() && event.name().equals("leader") && event.token() >= third.token());

        signal("TERM", third.node());
        await(new Event(third.node(), "lost", third.token())::equals);
        await(event -> isGainAfter(third, event));

        assertThat(events)
                .filteredOn(event -> event.name().equals("gained"))
                .extracting(Event::token)
                .doesNotHaveDuplicates();
    }

    @Test
    void aTakenPortIsRefused() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + taken.getLocalPort();

            Invocation.of("node --listen " + address + " --members " + address + " --data", data)
                    .assertRefused("cannot listen on");
        }
    }

    @Test
    void aFolderThatIsInUseOrCorruptIsRefused() throws IOException {
        String line = "node --listen " + addresses.get(0) + " --members " + members + " --data";
        FileStore other = FileStore.open(data, "another node");
        try {
            Invocation.of(line, data).assertRefused("in use");
        } finally {
            other.close();
        }

        Files.writeString(data.resolve("state"), "not a store");
        Invocation.of(line, data).assertRefused("is corrupt");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--listen 127.0.0.1:1 --members 127.0.0.1:2|not among --members",
                "--listen 127.0.0.1:0 --members 127.0.0.1:0|fixed port",
                "--listen here --members 127.0.0.1:1|HOST:PORT",
                "--listen 127.0.0.1:1 --members 127.0.0.1:1,127.0.0.1:1|listed twice",
                "--listen 127.0.0.1:1 --members 127.0.0.1:1 --set leese=1s|lease",
                "--listen 127.0.0.1:1 --members 127.0.0.1:1 --set lease=5|not a time",
                "--listen 127.0.0.1:1 --members 127.0.0.1:1 --set lease=120ms|two heartbeats",
                "--listen 127.0.0.1:1 --members 127.0.0.1:1 --metrics 0|--metrics",
                "--listen 127.0.0.1:1|--members"
            })
    void wrongOptionsAreRefusedBeforeAnythingListens(String options, String cause) {
        Invocation.of("node " + options + " --data", data).assertRefused(cause);
    }

    private void start(int node, String... more) {
        List<String> arguments =
                new ArrayList<>(List.of("node", "--listen", addresses.get(node), "--members", members));
        arguments.addAll(List.of("--data", folder(node).toString(), "--set", "formation.delay=0"));
        arguments.addAll(List.of(more));
        Jvm jvm = Jvm.start(
                Hustings.class, List.of("-XX:TieredStopAtLevel=1"), List.of(), arguments.toArray(String[]::new));
        running.put(node, jvm);
        jvm.forwardLines(line -> {
            JsonNode json = new Invocation(0, line, "").json();
            unread.add(new Event(
                    node, json.get("event").asText(), json.path("token").asLong()));
        });
    }

    private Event await(Predicate<Event> wanted) throws InterruptedException {
        while (events.stream().noneMatch(wanted)) {
            events.add(unread.take());
        }
        return events.stream().filter(wanted).findFirst().orElseThrow();
    }

    private static boolean isGainAfter(Event earlier, Event event) {
        return event.name().equals("gained") && event.node() != earlier.node() && event.token() > earlier.token();
    }

    private void signal(String name, int node) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder(
                                "sh",
                                "-c",
                                "kill -" + name + " " + process(node).pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    private Process process(int node) {
        return requireNonNull(running.get(node)).process();
    }

    private Path folder(int node) {
        return data.resolve("node-" + node);
    }
}
