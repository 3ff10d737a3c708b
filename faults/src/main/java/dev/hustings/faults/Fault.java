package dev.hustings.faults;

import com.typesafe.config.ConfigUtil;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Durations;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * One entry of a fault plan. {@link Faults} makes them; the methods here return changed copies. A link fault acts on the
 * messages sent after it takes effect, and a processor fault acts between steps.
 *
 * @param duration how long after taking effect it is lifted; if absent, it stays until another fault ends it
 */
public record Fault(Verb verb, Target target, Manner manner, Trigger trigger, Optional<Duration> duration) {
    public Fault {
        if (verb.actsOnProcessor() == target instanceof Links) {
            throw new BadInputException(verb + " acts on " + (verb.actsOnProcessor() ? "a processor" : "links"));
        }
        if (verb == Verb.DEAD && !(trigger instanceof Trigger.AtStart)) {
            throw new BadInputException("a dead link is dead from the start; use cut for one that fails later");
        }
        duration.ifPresent(span -> Manner.requireSpan("a fault's duration", span));
    }

    /** A fault that takes effect at the start, in its plainest form. */
    public Fault(Verb verb, Target target) {
        this(verb, target, Manner.PLAIN, new Trigger.AtStart(), Optional.empty());
    }

    /** Takes effect on this trigger, in place of the one that it had. */
    public Fault when(Trigger changed) {
        return new Fault(verb, target, manner, changed, duration);
    }

    /** Takes effect at this time from the start. */
    public Fault at(Duration time) {
        return when(new Trigger.AtTime(time));
    }

    /** Takes effect once this many messages have been sent in all. */
    public Fault afterMessages(int count) {
        return when(new Trigger.AfterMessages(count, Filter.any()));
    }

    /** Takes effect once this many messages of the type have been sent in all. */
    public Fault afterMessages(int count, Class<?> type) {
        return when(new Trigger.AfterMessages(count, Filter.ofType(type)));
    }

    /** Takes effect at the first output of this type. */
    public Fault onOutput(Class<?> type) {
        return when(new Trigger.AfterOutputs(1, Filter.ofType(type)));
    }

    /** Takes effect at the first output that meets the condition. */
    public <T> Fault onOutput(Class<T> type, Predicate<? super T> condition) {
        return when(new Trigger.AfterOutputs(1, Filter.matching(type, condition)));
    }

    /** Ends by itself: a cut heals, a hold is released, a crashed processor restarts, a paused one resumes. */
    public Fault lasting(Duration span) {
        allow("for");
        return new Fault(verb, target, manner, trigger, Optional.of(span));
    }

    /** Strikes each message with this probability. */
    public Fault withRate(double rate) {
        return with("rate", manner.striking(rate, manner.filter()));
    }

    /** Strikes only messages of this type. */
    public Fault ofType(Class<?> type) {
        return only(Filter.ofType(type));
    }

    /** Strikes only the messages that the filter accepts. */
    public Fault only(Filter filter) {
        return with("type", manner.striking(manner.rate(), filter));
    }

    /** Sets the delay, or the longest that a reordered message is kept back. */
    public Fault by(Duration delay) {
        return with("by", manner.timed(delay, manner.jitter()));
    }

    /** Adds up to this much to each delay. The link stays FIFO. */
    public Fault withJitter(Duration jitter) {
        return with("jitter", manner.timed(manner.by(), jitter));
    }

    /** Whether a send on the severed link comes back as failed, whatever the algorithm's model says. */
    public Fault reporting(boolean reports) {
        return with("reports", manner.reporting(reports));
    }

    /** Alters a message by setting its fields, by name, to these values. */
    public Fault setting(Map<String, String> fields) {
        return with("set", manner.altering(new Manner.FieldChanges(new TreeMap<>(fields))));
    }

    /** The same fault on other links, or another processor. */
    public Fault on(Target changed) {
        return new Fault(verb, changed, manner, trigger, duration);
    }

    /** This fault as a line of a scenario file. A condition or an alteration written in Java is left out. */
    public String spec(Topology topology) {
        var text = new StringJoiner(", ").add(verb + " = " + literal(target.spec(topology)));
        if (manner.rate() < 1) {
            text.add("rate = " + manner.rate());
        }
        addFilter(text, "type", manner.filter());
        if (verb.options().contains("by")) {
            text.add("by = " + literal(manner.by()));
        }
        if (!manner.jitter().isZero()) {
            text.add("jitter = " + literal(manner.jitter()));
        }
        manner.reports().ifPresent(reports -> text.add("reports = " + reports));
        if (manner.alteration() instanceof Manner.FieldChanges changes) {
            changes.values().forEach((field, value) -> text.add("set." + field + " = " + literal(value)));
        }
        if (trigger instanceof Trigger.AtTime at) {
            text.add("at = " + literal(at.time()));
        } else if (trigger instanceof Trigger.AfterMessages after) {
            addFilter(text.add("after-messages = " + after.count()), "counting", after.filter());
        } else if (trigger instanceof Trigger.AfterOutputs after) {
            addFilter(text.add("after-outputs = " + after.count()), "counting", after.filter());
        }
        duration.ifPresent(span -> text.add("for = " + literal(span)));
        return text.toString();
    }

    Fault with(String option, Manner changed) {
        allow(option);
        return new Fault(verb, target, changed, trigger, duration);
    }

    private void allow(String option) {
        if (!verb.options().contains(option)) {
            throw new BadInputException("'" + option + "' does not apply to " + verb);
        }
    }

    private static void addFilter(StringJoiner text, String key, Filter filter) {
        if (!(filter instanceof Filter.Any)) {
            text.add(key + " = " + literal(filter.name()));
        }
    }

    private static String literal(String value) {
        return value.matches("[A-Za-z]\\w*|[1-9]\\d*|0") ? value : ConfigUtil.quoteString(value);
    }

    private static String literal(Duration span) {
        return Durations.format(span);
    }
}
