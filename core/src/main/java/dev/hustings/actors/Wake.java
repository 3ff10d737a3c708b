package dev.hustings.actors;

import org.apache.pekko.actor.DeadLetterSuppression;

/** The only message that the runtime's own actors get: there is work for you. */
enum Wake implements DeadLetterSuppression {
    UP
}
