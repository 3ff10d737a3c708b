package dev.hustings.files;

import com.typesafe.config.ConfigValue;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Links;
import dev.hustings.faults.Target;
import dev.hustings.faults.Trigger;
import dev.hustings.faults.Verb;
import dev.hustings.injection.Plan;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Durations;
import dev.hustings.input.Text;
import dev.hustings.network.Network;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads one entry of a scenario's {@code faults}: the inverse of {@link Fault#spec}. */
final class FaultEntry {
    private static final List<String> TRIGGERS = List.of("at", "after-messages", "after-outputs");
    private static final List<String> KEYS = Stream.of(
                    Stream.of(Verb.values()).map(Verb::toString),
                    Stream.of(Verb.values()).flatMap(verb -> verb.options().stream()),
                    TRIGGERS.stream(),
                    Stream.of("counting"))
            .flatMap(keys -> keys)
            .distinct()
            .toList();

    private FaultEntry() {}

    static Fault read(ConfigValue entry, Network<?> network) {
        var keys = new Keys(entry, "fault", KEYS);
        List<Verb> verbs = Stream.of(Verb.values())
                .filter(verb -> keys.present().contains(verb.toString()))
                .toList();
        if (verbs.size() != 1) {
            throw Keys.refusal(
                    entry,
                    "a fault has exactly one of " + List.of(Verb.values()) + ", but this has "
                            + (verbs.isEmpty() ? "none" : verbs));
        }
        Verb verb = verbs.get(0);
        Fault fault = keys.read(verb.toString(), target -> plain(verb, target, network.layout()))
                .orElseThrow();
        fault = keys.change(fault, "rate", (it, rate) -> it.withRate(Text.share("a rate", rate)));
        fault = keys.change(fault, "type", (it, type) -> it.only(Filter.named(type)));
        fault = keys.change(fault, "by", (it, delay) -> it.by(Durations.parse(delay)));
        fault = keys.change(fault, "jitter", (it, jitter) -> it.withJitter(Durations.parse(jitter)));
        fault = keys.change(fault, "reports", (it, reports) -> it.reporting(Keys.flag(reports)));
        fault = keys.change(fault, "for", (it, span) -> it.lasting(Durations.parse(span)));
        Fault timed = triggered(fault, keys, entry);
        Map<String, ConfigValue> fields = keys.entries("set");
        return Keys.at(entry, () -> {
            if (verb == Verb.DELAY
                    && !keys.present().contains("by")
                    && !keys.present().contains("jitter")) {
                throw new BadInputException("a delay needs its length, such as by = 10ms");
            }
            if (verb == Verb.ALTER && (fields.isEmpty() || !keys.present().contains("type"))) {
                throw new BadInputException(
                        "alter needs a type of message and fields, such as type = Claim, set.id = 9");
            }
            Map<String, String> values = new TreeMap<>();
            fields.forEach((field, value) -> values.put(field, Keys.text(value)));
            Fault whole = values.isEmpty() ? timed : timed.setting(values);
            Plan.resolve(whole, network);
            return whole;
        });
    }

    private static Fault plain(Verb verb, String target, Topology topology) {
        if (verb.actsOnProcessor()) {
            int position =
                    target.strip().equalsIgnoreCase("source") ? Faults.SOURCE : topology.position(target.strip());
            return new Fault(verb, new Target.Processor(position));
        }
        Links links = Links.parse(verb == Verb.PARTITION ? target + "|" : target, topology);
        return verb == Verb.REORDER ? Faults.reorder(links) : new Fault(verb, links);
    }

    private static Fault triggered(Fault fault, Keys keys, ConfigValue entry) {
        if (TRIGGERS.stream().filter(keys.present()::contains).count() > 1) {
            throw Keys.refusal(entry, "a fault has at most one of " + TRIGGERS);
        }
        Filter counted = keys.read("counting", Filter::named).orElse(Filter.any());
        Fault counting = keys.change(
                fault,
                "after-messages",
                (it, count) -> it.when(new Trigger.AfterMessages(Text.count("after-messages", count, 1), counted)));
        counting = keys.change(
                counting,
                "after-outputs",
                (it, count) -> it.when(new Trigger.AfterOutputs(Text.count("after-outputs", count, 1), counted)));
        if (counting.equals(fault) && keys.present().contains("counting")) {
            throw Keys.refusal(entry, "'counting' goes with after-messages or after-outputs");
        }
        return keys.change(counting, "at", (it, time) -> it.at(Durations.parse(time)));
    }
}
