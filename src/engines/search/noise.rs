//! The noise that both beams add to a stem's score. Keeping the best after Gumbel noise samples the stems without
//! replacement, each by the exponential of its score.

/// A standard Gumbel variate, drawn by the top 23 bits of `hash`.
///
/// `f32::ln` may round differently on another platform, so a beam need not replay there.
#[inline(always)]
pub(super) fn gumbel(hash: u64) -> f32 {
    const BITS: u32 = 23;
    let uniform = ((hash >> (u64::BITS - BITS)) as f32 + 0.5) / (1 << BITS) as f32;
    -(-uniform.ln()).ln()
}
