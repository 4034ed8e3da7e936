//! Lays out a class as the Itanium ABI does, except that a base's tail padding is not reused.

use super::types::MAX_SIZE;
use super::*;
use crate::front::ast::ItemKind;

/// Places the parts of a class one after another.
pub struct Placer {
    is_union: bool,
    is_packed: bool,
    /// In bits.
    end: u64,
    align: u32,
}

impl Placer {
    pub fn new(is_union: bool, is_packed: bool) -> Self {
        Self { is_union, is_packed, end: 0, align: 1 }
    }

    pub fn place(&mut self, size: u64, align: u32) -> u64 {
        let align = if self.is_packed { 1 } else { align };
        let offset = if self.is_union { 0 } else { self.end.div_ceil(8).next_multiple_of(align.into()) };
        (self.end, self.align) = (self.end.max((offset + size).min(2 * MAX_SIZE) * 8), self.align.max(align));
        offset
    }

    /// A bit-field never straddles a word of its type. One of no bits ends the word.
    fn place_bits(&mut self, size: u64, width: u64) -> (u64, Bits) {
        let (word, mut start) = (size * 8, if self.is_union { 0 } else { self.end });
        if width == 0 || start % word + width > word {
            start = start.next_multiple_of(word);
        }
        (self.end, self.align) = (self.end.max(start + width), self.align.max(size as u32));
        (start / word * size, Bits { shift: (start % word) as u8, width: width as u8 })
    }

    pub fn finish(self, class: &mut Class, align: u32) {
        class.align = self.align.max(align);
        class.size = self.end.div_ceil(8).max(1).next_multiple_of(class.align.into());
        (class.is_union, class.is_complete) = (self.is_union, true);
    }
}

impl<'a> Checker<'a> {
    /// Completes a class. `span` is that of the code that needs it.
    pub(super) fn lay_out(&mut self, class: ClassId, span: Span) -> Checked<()> {
        let info = &self.classes[class];
        match &info.layout {
            Lazy::Done(result) => return result.clone(),
            Lazy::Busy if self.program.classes[class].is_complete => return Ok(()),
            _ if info.decl.is_none() && info.instance.is_none() => return Err(self.incomplete(class, span)),
            _ => {}
        }
        self.declare_members(class)?;
        let ClassInfo { decl, ident, scope, ref members, .. } = self.classes[class];
        let Some(decl) = decl.filter(|_| !matches!(members, Lazy::Busy)) else {
            return Err(self.incomplete(class, span));
        };
        self.once(
            |this| &mut this.classes[class].layout,
            ident,
            |this| {
                this.scope = scope;
                this.place_parts(class, decl)?;
                this.declare_special_members(class)?;
                let mut assertions = decl
                    .members
                    .iter()
                    .flatten()
                    .filter(|member| matches!(member.kind, ItemKind::StaticAssert(..)));
                assertions.try_for_each(|assertion| this.declare(assertion))
            },
        )
    }

    fn place_parts(&mut self, class: ClassId, decl: &'a ast::Class) -> Checked<()> {
        let alias = self.classes[class].alias.map(|alias| &alias.specifiers);
        let mut placer = Placer::new(decl.specifiers.has(Keyword::Union), decl.specifiers.is_packed);
        self.place_bases(class, &mut placer)?;
        for field in self.classes[class].fields.clone() {
            let field = self.place_field(field, &mut placer)?;
            self.program.classes[class].fields.push(field);
        }
        let align =
            self.alignment(&decl.specifiers)?.max(alias.map_or(Ok(1), |alias| self.alignment(alias))?);
        placer.finish(&mut self.program.classes[class], align);
        Ok(())
    }

    /// The first base with virtual functions goes first, and shares its pointer to their table.
    fn place_bases(&mut self, class: ClassId, placer: &mut Placer) -> Checked<()> {
        let ClassInfo { ref bases, ident, .. } = self.classes[class];
        let mut bases: Vec<_> = bases.iter().map(|&base| (base, 0)).collect();
        bases.iter().try_for_each(|&(base, _)| self.lay_out(base, ident.span))?;
        let primary = bases.iter().position(|&(base, _)| self.program.classes[base].is_polymorphic);
        let is_virtual = |&method: &FnId| self.functions[method].has(Keyword::Virtual);
        let is_polymorphic = primary.is_some() || self.classes[class].methods.iter().any(is_virtual);
        if is_polymorphic && primary.is_none() {
            placer.place(8, 8);
        }
        for index in primary.into_iter().chain((0..bases.len()).filter(|&index| Some(index) != primary)) {
            let base = bases[index].0;
            if !self.is_empty_class(base) {
                bases[index].1 =
                    placer.place(self.program.classes[base].size, self.program.classes[base].align);
            }
        }
        let laid_out = &mut self.program.classes[class];
        (laid_out.bases, laid_out.is_polymorphic) = (bases, is_polymorphic);
        Ok(())
    }

    pub(super) fn is_empty_class(&self, class: ClassId) -> bool {
        let class = &self.program.classes[class];
        class.fields.is_empty()
            && !class.is_polymorphic
            && class.bases.iter().all(|&(base, _)| self.is_empty_class(base))
    }

    fn place_field(&mut self, decl: &'a ast::Variable, placer: &mut Placer) -> Checked<Field> {
        let (Ident { name, span }, ty) = (decl.path.last.ident, self.resolve_type(&decl.ty)?);
        self.complete(ty, decl.ty.span)?;
        if ty.is_void() || decl.ty.has_auto() {
            bail!(span, "a field cannot be `{}`", self.spell(ty));
        }
        let size = self.program.size_of(ty);
        let (offset, bits) = match &decl.bit_width {
            None => {
                let align = self.program.align_of(ty).max(self.alignment(&decl.specifiers)?);
                (placer.place(size, align), None)
            }
            Some(written) => {
                let width = self.constant_integer(written)?;
                if width > size * 8 || !self.program.underlying(ty).is_integer() {
                    bail!(
                        written.span,
                        "a bit-field of {width} bits cannot have the type `{}`",
                        self.spell(ty)
                    );
                }
                let (offset, bits) = placer.place_bits(size, width);
                (offset, Some(bits))
            }
        };
        Ok(Field { name, span, ty, offset, bits, is_mutable: decl.specifiers.has(Keyword::Mutable) })
    }
}
