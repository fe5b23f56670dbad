//! Going through a box of numbers.

/// Shows `visit` the number and the piles of each cell of a box, in order.
#[inline]
pub(crate) fn each_cell<E>(
    sizes: &[usize],
    mut visit: impl FnMut(usize, &[usize]) -> Result<(), E>,
) -> Result<(), E> {
    let mut piles: Vec<usize> = vec![0; sizes.len()];
    for cell in 0..sizes.iter().product() {
        visit(cell, &piles)?;
        for (pile, &size) in piles.iter_mut().zip(sizes).rev() {
            *pile = if *pile + 1 < size { *pile + 1 } else { 0 };
            if *pile > 0 {
                break;
            }
        }
    }
    Ok(())
}
