/** The properties of view synchrony (Babaoglu et al.), judged over the history of any group system. */
@NullMarked
package dev.hustings.views.history;

import org.jspecify.annotations.NullMarked;
