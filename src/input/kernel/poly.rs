//! Sums of products of a kernel's [atoms](super::Atom), in one canonical form.

/// An index into a kernel's atoms.
pub type AtomId = u16;

const MAX_FACTORS: usize = 6;
const MAX_TERMS: usize = 32;
const NO_FACTOR: AtomId = AtomId::MAX;

/// A product of atoms, sorted and padded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Factors([AtomId; MAX_FACTORS]);

impl Factors {
    pub const ONE: Self = Self([NO_FACTOR; MAX_FACTORS]);

    pub fn of(atom: AtomId) -> Self {
        let mut factors = Self::ONE;
        factors.0[0] = atom;
        factors
    }

    pub fn iter(self) -> impl Iterator<Item = AtomId> + Clone {
        self.0.into_iter().take_while(|&atom| atom != NO_FACTOR)
    }

    pub fn has(self, atom: AtomId) -> bool {
        self.0.contains(&atom)
    }

    /// Its one atom, if it has exactly one.
    pub fn single(self) -> Option<AtomId> {
        (self.0[0] != NO_FACTOR && self.0[1] == NO_FACTOR).then_some(self.0[0])
    }

    pub fn keeping(self, keep: &dyn Fn(AtomId) -> bool) -> Self {
        let mut kept = Self::ONE;
        kept.0.iter_mut().zip(self.iter().filter(|&atom| keep(atom))).for_each(|(slot, atom)| *slot = atom);
        kept
    }

    fn times(mut self, other: Self) -> Option<Self> {
        for atom in other.iter() {
            let at = self.0.iter().position(|&own| own > atom).filter(|_| self.has(NO_FACTOR))?;
            self.0[at..].rotate_right(1);
            self.0[at] = atom;
        }
        Some(self)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Term {
    pub factors: Factors,
    pub coefficient: f64,
}

/// Its terms are sorted by their factors, and none is zero.
#[derive(Clone, Default, PartialEq)]
pub struct Poly(Vec<Term>);

impl Poly {
    pub fn constant(value: f64) -> Self {
        Self::default().offset(value)
    }

    pub fn atom(atom: AtomId) -> Self {
        Self(vec![Term { factors: Factors::of(atom), coefficient: 1.0 }])
    }

    pub fn terms(&self) -> &[Term] {
        &self.0
    }

    pub fn atoms(&self) -> impl Iterator<Item = AtomId> + '_ {
        self.0.iter().flat_map(|term| term.factors.iter())
    }

    pub fn coefficient(&self, factors: Factors) -> f64 {
        self.0.iter().find(|term| term.factors == factors).map_or(0.0, |term| term.coefficient)
    }

    pub fn as_constant(&self) -> Option<f64> {
        self.atoms().next().is_none().then(|| self.coefficient(Factors::ONE))
    }

    pub fn as_atom(&self) -> Option<AtomId> {
        if let [Term { factors, coefficient: 1.0 }] = self.0[..] { factors.single() } else { None }
    }

    /// For a polynomial of one atom and a constant, that atom and the value at which the sum is zero.
    pub fn root(&self) -> Option<(AtomId, f64)> {
        let (first, rest) = self.0.split_first()?;
        let is_linear = rest.iter().all(|term| term.factors == Factors::ONE);
        let value = 0.0 - self.coefficient(Factors::ONE) / first.coefficient;
        Some((first.factors.single().filter(|_| is_linear)?, value))
    }

    fn add(&mut self, term: Term) {
        let at = self.0.iter().position(|own| own.factors >= term.factors).unwrap_or(self.0.len());
        match self.0.get_mut(at).filter(|own| own.factors == term.factors) {
            Some(own) if (own.coefficient + term.coefficient).abs() <= 1e-12 * term.coefficient.abs() => {
                self.0.remove(at);
            }
            Some(own) => own.coefficient += term.coefficient,
            None if term.coefficient == 0.0 => {}
            None => self.0.insert(at, term),
        }
    }

    /// `self + times * other`.
    pub fn plus(mut self, other: &Self, times: f64) -> Self {
        other.0.iter().for_each(|term| self.add(Term { coefficient: term.coefficient * times, ..*term }));
        self
    }

    pub fn offset(mut self, by: f64) -> Self {
        self.add(Term { factors: Factors::ONE, coefficient: by });
        self
    }

    pub fn scaled(&self, by: f64) -> Self {
        Self::default().plus(self, by)
    }

    /// `None` where the product would be unwieldy.
    pub fn times(&self, other: &Self) -> Option<Self> {
        let mut product = Self::default();
        for own in &self.0 {
            for term in &other.0 {
                let factors = own.factors.times(term.factors)?;
                product.add(Term { factors, coefficient: own.coefficient * term.coefficient });
            }
        }
        (!product.is_unwieldy()).then_some(product)
    }

    pub fn is_unwieldy(&self) -> bool {
        self.0.len() > MAX_TERMS
    }

    pub fn keeping(&self, keep: &dyn Fn(&Term) -> bool) -> Self {
        Self(self.0.iter().copied().filter(keep).collect())
    }

    /// With numbers in place of the atoms that have one.
    pub fn substituted(&self, value: &dyn Fn(AtomId) -> Option<f64>) -> Self {
        let mut sum = Self::default();
        for term in &self.0 {
            let coefficient = term.coefficient * term.factors.iter().filter_map(value).product::<f64>();
            sum.add(Term { factors: term.factors.keeping(&|atom| value(atom).is_none()), coefficient });
        }
        sum
    }
}
