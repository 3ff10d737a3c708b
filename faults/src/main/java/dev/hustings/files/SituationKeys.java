package dev.hustings.files;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.ConfigValue;
import dev.hustings.algorithm.Situation;
import dev.hustings.algorithm.Situation.DeadLinks;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Verb;
import dev.hustings.injection.Plan;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.simulator.Simulation;
import dev.hustings.topology.Topology;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads what a scenario that names no algorithm says of its processors and links, so that one can be chosen. */
final class SituationKeys {
    /** The keys that mean something only then. */
    static final List<String> KEYS = List.of("knows", "dead-links");

    private static final List<String> SETTINGS = List.of("lower", "upper", "t");

    private enum Fact {
        SIZE,
        NEIGHBOURS,
        NOTHING
    }

    private SituationKeys() {}

    static Situation read(Layers all, Scenario<?> scenario) {
        Map<String, Integer> settings = new HashMap<>();
        Map<String, ConfigValue> places = new HashMap<>();
        for (var setting : all.settings()) {
            Keys.at(setting.getValue(), () -> {
                String key = Names.find("setting for choosing an algorithm", setting.getKey(), SETTINGS, name -> name);
                places.put(key, setting.getValue());
                return settings.put(key, Text.count(key, Keys.text(setting.getValue()), key.equals("t") ? 0 : 1));
            });
        }
        Set<Fact> facts = all.read("knows", SituationKeys::facts).orElse(Set.of(Fact.SIZE));
        Situation situation = knowing(facts, settings, scenario.network().topology());

        List<Fault> dead = scenario.faults().stream()
                .filter(fault -> fault.verb() == Verb.DEAD)
                .toList();
        DeadLinks manner = all.read("dead-links", typed -> Names.find("kind of dead link", typed, DeadLinks.class))
                .or(() -> dead.stream()
                        .flatMap(fault -> fault.manner().reports().stream())
                        .reduce(Boolean::logicalAnd)
                        .map(reports -> reports ? DeadLinks.REPORTED : DeadLinks.SILENT))
                .orElse(situation.deadLinksAre());
        Simulation.requireRoom(scenario.network().topology());
        Plan<?> plan = Plan.of(scenario);
        int deadLinks = plan.setup().lineup().deadLinks().size();
        int most = settings.getOrDefault("t", deadLinks);
        if (most < deadLinks) {
            throw Keys.refusal(
                    requireNonNull(places.get("t")),
                    "t=" + most + " is the most dead links to allow for, but this run has " + deadLinks
                            + "; raise t, or leave it out");
        }
        return situation.tolerating(most, manner).alsoTolerating(plan.kinds().keySet());
    }

    private static Situation knowing(Set<Fact> facts, Map<String, Integer> settings, Topology topology) {
        boolean size = facts.contains(Fact.SIZE);
        int lower = settings.getOrDefault("lower", size ? topology.size() : 1);
        Situation situation = size || settings.containsKey("upper")
                ? Situation.on(topology).knowingSizeBetween(lower, settings.getOrDefault("upper", topology.size()))
                : Situation.on(topology).knowingSizeAtLeast(lower);
        return facts.contains(Fact.NEIGHBOURS) ? situation.knowingNeighbours() : situation;
    }

    private static Set<Fact> facts(String typed) {
        Set<Fact> facts = Text.items(typed).stream()
                .map(fact ->
                        Names.find("kind of knowledge", fact.replaceFirst("(?i)neighbors", "neighbours"), Fact.class))
                .collect(Collectors.toSet());
        if (facts.contains(Fact.NOTHING) && facts.size() > 1) {
            throw new BadInputException("processors cannot know both nothing and something");
        }
        return facts;
    }
}
