package dev.hustings.cli;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.hustings.algorithm.Registry;
import dev.hustings.cli.output.ExitStatus;
import dev.hustings.cli.output.Json;
import dev.hustings.cluster.engine.ClusterEngine;
import dev.hustings.cluster.leadership.ElectionEvent;
import dev.hustings.cluster.leadership.Leader;
import dev.hustings.cluster.leadership.Leadership;
import dev.hustings.cluster.leadership.LeadershipMetrics;
import dev.hustings.cluster.leadership.LeadershipSettings;
import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.links.LinkMetrics;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Durations;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;

/** What {@link NodeCommand} runs. It is a class of its own, so that other commands never load Pekko's cluster. */
final class NodeService {
    private static final List<String> SETTINGS =
            List.of("heartbeat", "lease", "margin", "drift", "formation.delay", "formation.first-token");

    /** With a member down, Pekko Cluster cannot confirm an exit; and by then the leadership has been handed over. */
    private static final String QUICK_EXIT = "pekko.coordinated-shutdown.phases.cluster-exiting.timeout = 1s";

    private final NodeCommand command;
    private final PrintWriter out;

    NodeService(NodeCommand command, PrintWriter out) {
        this.command = command;
        this.out = out;
    }

    int run() {
        Address listen = Addresses.parse(command.listen, Nodes.SYSTEM);
        LeadershipSettings settings = settings(listen);
        Optional<Duration> metricsPeriod = Optional.ofNullable(command.metrics).map(NodeService::period);
        Registry registry = command.algorithms.registry();
        ActorSystem<Void> system = Nodes.start(listen, ConfigFactory.parseString(QUICK_EXIT));
        try {
            Leadership leadership = Leadership.start(system, settings);
            var election = leadership.election(command.election);
            // The first use of JSON loads classes for longer than the voter's thread can spare.
            Json.write(Map.of("token", 0L));
            election.listen(this::print);
            election.campaign();
            metricsPeriod.ifPresent(period -> system.scheduler()
                    .scheduleWithFixedDelay(
                            period, period, () -> print(leadership.metrics()), system.executionContext()));
            ClusterEngine.serve(system, registry);
            Nodes.joinAsPeer(system, settings.voters());
            return await(leadership);
        } finally {
            system.terminate();
            system.getWhenTerminated().toCompletableFuture().join();
        }
    }

    private LeadershipSettings settings(Address listen) {
        List<Address> members = Nodes.parse(command.members);
        if (!members.contains(listen)) {
            throw new BadInputException("--listen " + Addresses.text(listen) + " is not among --members "
                    + Text.quoted(command.members) + "; list this node exactly as it listens");
        }
        if (command.data.isBlank()) {
            throw new BadInputException("--data is empty; name a folder of this node's own");
        }
        Map<String, Object> values =
                new HashMap<>(Map.of("voters", command.members, "data", command.data, "replace", command.replace));
        command.settings.forEach((key, value) -> {
            String setting = Names.find("node setting", key, SETTINGS, name -> name);
            values.put(setting, setting.matches("drift|.*token") ? value : Durations.format(Durations.parse(value)));
        });
        Config given = ConfigFactory.parseMap(values, "--set").atPath("hustings.leadership");
        return LeadershipSettings.from(given.withFallback(ConfigFactory.load()), Nodes.SYSTEM);
    }

    private static Duration period(String typed) {
        Duration period = Durations.parse(typed);
        if (period.toMillis() < 10 || period.toDays() > 0) {
            throw new BadInputException("--metrics must be from 10ms to under a day, not " + Text.quoted(typed));
        }
        return period;
    }

    /** Why the voter failed or was turned away has been logged. */
    private static int await(Leadership leadership) {
        try {
            Object end = CompletableFuture.anyOf(
                            leadership.whenStopped().toCompletableFuture(),
                            leadership.whenTurnedAway().toCompletableFuture())
                    .join();
            if (end != null) {
                throw new BadInputException(
                        "this node cannot vote; check --members and --data, and add --replace if its folder was wiped or lost");
            }
            return ExitStatus.SUCCESS;
        } catch (CompletionException failed) {
            return ExitStatus.FAILED;
        }
    }

    private void print(ElectionEvent event) {
        if (event instanceof ElectionEvent.Gained gained) {
            print("gained", Map.of("token", gained.token()));
        } else if (event instanceof ElectionEvent.Lost lost) {
            print("lost", Map.of("token", lost.token()));
        } else if (event instanceof ElectionEvent.LeaderChanged changed && command.follow) {
            print("leader", changed.leader().map(NodeService::keys).orElse(Map.of()));
        }
    }

    private static Map<String, Object> keys(Leader leader) {
        return new TreeMap<>(Map.of("node", Addresses.text(leader.node()), "token", leader.token()));
    }

    private void print(LeadershipMetrics metrics) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("epoch", metrics.epoch());
        keys.put("seated", metrics.seated());
        keys.put("supported", metrics.supported());
        keys.put("leading", metrics.leading());
        keys.put("leaderChanges", metrics.leaderChanges());
        keys.put("suspicions", metrics.suspicions());
        keys.put("suspected", metrics.suspected().stream().map(Addresses::text).toList());
        keys.put(
                "retransmissions",
                metrics.links().stream().mapToLong(LinkMetrics::retransmissions).sum());
        keys.put(
                "linkDepth",
                metrics.links().stream().mapToLong(LinkMetrics::depth).sum());
        keys.put("malformedFrames", metrics.malformedFrames());
        print("metrics", keys);
    }

    private void print(String event, Map<String, Object> details) {
        Map<String, Object> keys = new LinkedHashMap<>(Map.of("event", event));
        keys.putAll(details);
        out.println(Json.write(keys));
        out.flush();
    }
}
