package dev.hustings.files;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.ConfigValue;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.network.Network;
import dev.hustings.problem.Result;
import dev.hustings.simulator.Simulation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gives an algorithm the entries of a scenario's {@code set}, and says which line holds one that it cannot take. */
final class SettingKeys {
    private SettingKeys() {}

    static <R extends Result> Algorithm<R> apply(Algorithm<R> named, List<Map.Entry<String, ConfigValue>> settings) {
        Algorithm<R> algorithm = named;
        for (var setting : settings) {
            Algorithm<R> before = algorithm;
            algorithm = Keys.at(setting.getValue(), () -> before.with(setting.getKey(), Keys.text(setting.getValue())));
        }
        return algorithm;
    }

    /**
     * An algorithm reads its settings only when it builds its protocol, so this has it do that early. A refusal is put
     * down to the setting without which it would be another, or none.
     *
     * @param named the network's algorithm before it had the settings
     */
    static <R extends Result> void check(
            Network<R> network, Algorithm<R> named, List<Map.Entry<String, ConfigValue>> settings) {
        if (settings.stream().noneMatch(setting -> Keys.isFromAFile(setting.getValue()))) {
            return;
        }
        Simulation.requireRoom(network.topology());
        Optional<String> refusal = refusal(network);
        // Some settings suit only the values that the checker gives to the others.
        if (refusal.isEmpty()
                || refusal(network.withAlgorithm(network.algorithm().forChecking()))
                        .isEmpty()) {
            return;
        }
        for (var suspect : settings) {
            var others = settings.stream()
                    .filter(setting -> !isSameKey(setting, suspect))
                    .toList();
            boolean overridden =
                    settings.stream().skip(settings.indexOf(suspect) + 1L).anyMatch(later -> isSameKey(later, suspect));
            if (!overridden
                    && !refusal(network.withAlgorithm(apply(named, others))).equals(refusal)) {
                throw Keys.refusal(suspect.getValue(), refusal.get());
            }
        }
    }

    private static boolean isSameKey(Map.Entry<String, ConfigValue> one, Map.Entry<String, ConfigValue> other) {
        return Names.plain(one.getKey()).equals(Names.plain(other.getKey()));
    }

    private static Optional<String> refusal(Network<?> network) {
        try {
            Knowledge knowledge = network.knowledge(0, unmet -> {});
            Algorithm<?> algorithm = network.algorithm();
            Stream.<Function<Knowledge, ?>>of(
                            algorithm.servers(),
                            algorithm.protocol(),
                            algorithm.assumptions().tolerance(),
                            algorithm.task())
                    .forEach(part -> requireNonNull(part.apply(knowledge)));
            return Optional.empty();
        } catch (BadInputException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }
}
