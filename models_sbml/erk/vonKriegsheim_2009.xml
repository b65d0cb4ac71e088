<?xml version="1.0" encoding="UTF-8"?>
<!-- Created by libAntimony version v3.3.0 with libSBML version 5.21.2. -->
<sbml xmlns="http://www.sbml.org/sbml/level3/version2/core" level="3" version="2">
  <model metaid="vonKriegsheim_2009" id="vonKriegsheim_2009" name="von Kriegsheim et al. 2009, as in the ERK multimodel study" timeUnits="second">
    <listOfCompartments>
      <compartment sboTerm="SBO:0000410" id="default_compartment" spatialDimensions="3" size="1" constant="true"/>
    </listOfCompartments>
    <listOfSpecies>
      <species id="EGF" compartment="default_compartment" initialConcentration="99973.44" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="EGFR" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="pEGFR" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="pEGFRi" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="EGFRi" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="PIP3" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Akt" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="pAkt" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="PLCg" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="pPLCg" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="PKC" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="PKCa" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RKIP" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="pRKIP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RasD" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RasT" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="pRSK" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="NF1" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Raf" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="Rafa" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MEK" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ppMEK" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERK" compartment="default_compartment" initialConcentration="0.0311267292018" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ppERK" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ERK_15" compartment="default_compartment" initialConcentration="0.9688732707982" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ppERK_15" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="PEA" compartment="default_compartment" initialConcentration="0.0311267292018" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="p104PEA" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="p116PEA" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="ppERKn" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="pNF1" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="RSK" compartment="default_compartment" initialConcentration="1" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
    </listOfSpecies>
    <listOfParameters>
      <parameter id="k3" value="0.0014" constant="true"/>
      <parameter id="k4" value="0.0099" constant="true"/>
      <parameter id="k5" value="0.0002" constant="true"/>
      <parameter id="k6" value="0.3993" constant="true"/>
      <parameter id="k7" value="0.0698" constant="true"/>
      <parameter id="k52" value="0.0013" constant="true"/>
      <parameter id="k53" value="0.9979" constant="true"/>
      <parameter id="k55" value="0.0088" constant="true"/>
      <parameter id="k56" value="0.0023" constant="true"/>
      <parameter id="k9" value="0.095749937" constant="true"/>
      <parameter id="k10" value="0.232589605" constant="true"/>
      <parameter id="k47" value="0.790345221" constant="true"/>
      <parameter id="k48" value="0.252620236" constant="true"/>
      <parameter id="k12" value="0.096312665" constant="true"/>
      <parameter id="k13" value="0.117816533" constant="true"/>
      <parameter id="k14" value="9.8795" constant="true"/>
      <parameter id="k61" value="9.7854" constant="true"/>
      <parameter id="k62" value="0.9034" constant="true"/>
      <parameter id="k63" value="0.8963" constant="true"/>
      <parameter id="k64" value="7.4426" constant="true"/>
      <parameter id="k65" value="0.3541" constant="true"/>
      <parameter id="k59" value="0.6621" constant="true"/>
      <parameter id="k16" value="0.0012" constant="true"/>
      <parameter id="k17" value="4.8118" constant="true"/>
      <parameter id="k18" value="0.5036" constant="true"/>
      <parameter id="k19" value="1.3736" constant="true"/>
      <parameter id="k49" value="0.001" constant="true"/>
      <parameter id="k21" value="0.3484" constant="true"/>
      <parameter id="k22" value="0.1" constant="true"/>
      <parameter id="k23" value="0" constant="true"/>
      <parameter id="k25" value="0.04" constant="true"/>
      <parameter id="k70" value="3" constant="true"/>
      <parameter id="k71" value="0.2896" constant="true"/>
      <parameter id="k26" value="1" constant="true"/>
      <parameter id="k29" value="0.172" constant="true"/>
      <parameter id="k72" value="3" constant="true"/>
      <parameter id="k73" value="0.2" constant="true"/>
      <parameter id="k30" value="0.01" constant="true"/>
      <parameter id="k31" value="1.4939" constant="true"/>
      <parameter id="k50" value="0.3662" constant="true"/>
      <parameter id="k51" value="2.78" constant="true"/>
      <parameter id="k32" value="0.6585" constant="true"/>
      <parameter id="k33" value="0.1" constant="true"/>
      <parameter id="k34" value="0.01" constant="true"/>
      <parameter id="k37" value="1" constant="true"/>
      <parameter id="k38" value="0.9781" constant="true"/>
      <parameter id="k39" value="0.001" constant="true"/>
      <parameter id="k40" value="1.2498" constant="true"/>
      <parameter id="k43" value="0.1" constant="true"/>
      <parameter id="k44" value="5" constant="true"/>
      <parameter id="k45" value="1" constant="true"/>
      <parameter id="k46" value="1" constant="true"/>
      <parameter id="k41" value="0.01" constant="true"/>
      <parameter id="V_CYT" value="9.38e-13" constant="true"/>
      <parameter id="V_NUC" value="2.12e-13" constant="true"/>
      <parameter id="k42" value="0.1" constant="true"/>
      <parameter id="k27" value="0.1" constant="true"/>
      <parameter id="k28" value="0.1" constant="true"/>
      <parameter id="k68" value="0.0005" constant="true"/>
      <parameter id="k69" value="0" constant="true"/>
      <parameter id="k2" value="0.00881" constant="true"/>
    </listOfParameters>
    <listOfReactions>
      <reaction id="r1" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFR" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="pEGFR" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="EGF"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k3 </ci>
              <ci> EGF </ci>
              <ci> EGFR </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r2" reversible="false">
        <listOfReactants>
          <speciesReference species="pEGFR" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFR" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k4 </ci>
              <ci> pEGFR </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r3" reversible="false">
        <listOfReactants>
          <speciesReference species="pEGFR" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="pEGFRi" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k5 </ci>
              <ci> pEGFR </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r4" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRi" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFR" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k6 </ci>
              <ci> EGFRi </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r5" reversible="false">
        <listOfReactants>
          <speciesReference species="pEGFRi" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k7 </ci>
              <ci> pEGFRi </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r44" reversible="false">
        <listOfReactants>
          <speciesReference species="pEGFR" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="pEGFRi" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k52 </ci>
                <ci> pEGFR </ci>
              </apply>
              <apply>
                <plus/>
                <ci> k53 </ci>
                <ci> pEGFR </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r45" reversible="false">
        <listOfReactants>
          <speciesReference species="pEGFRi" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="EGFRi" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k55 </ci>
              <ci> pEGFRi </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r46" reversible="false">
        <listOfReactants>
          <speciesReference species="EGFRi" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="pEGFRi" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k56 </ci>
              <ci> EGFRi </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r6" reversible="false">
        <listOfProducts>
          <speciesReference species="PIP3" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="pEGFR"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k9 </ci>
              <ci> pEGFR </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r7" reversible="false">
        <listOfReactants>
          <speciesReference species="PIP3" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k10 </ci>
              <ci> PIP3 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r42" reversible="false">
        <listOfReactants>
          <speciesReference species="Akt" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="pAkt" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="PIP3"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k47 </ci>
              <ci> Akt </ci>
              <ci> PIP3 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r43" reversible="false">
        <listOfReactants>
          <speciesReference species="pAkt" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Akt" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k48 </ci>
              <ci> pAkt </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r8" reversible="false">
        <listOfReactants>
          <speciesReference species="PLCg" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="pPLCg" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="pEGFR"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k12 </ci>
              <ci> PLCg </ci>
              <ci> pEGFR </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r9" reversible="false">
        <listOfReactants>
          <speciesReference species="pPLCg" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="PLCg" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k13 </ci>
              <ci> pPLCg </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r10" reversible="false">
        <listOfReactants>
          <speciesReference species="PKC" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="PKCa" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="pPLCg"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <plus/>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> k14 </ci>
                  <ci> PKC </ci>
                  <apply>
                    <power/>
                    <ci> pPLCg </ci>
                    <ci> k61 </ci>
                  </apply>
                </apply>
                <apply>
                  <plus/>
                  <apply>
                    <power/>
                    <ci> k62 </ci>
                    <ci> k61 </ci>
                  </apply>
                  <apply>
                    <power/>
                    <ci> pPLCg </ci>
                    <ci> k61 </ci>
                  </apply>
                </apply>
              </apply>
              <apply>
                <divide/>
                <apply>
                  <times/>
                  <ci> k63 </ci>
                  <ci> PKC </ci>
                  <apply>
                    <power/>
                    <ci> pPLCg </ci>
                    <ci> k64 </ci>
                  </apply>
                </apply>
                <apply>
                  <plus/>
                  <apply>
                    <power/>
                    <ci> k65 </ci>
                    <ci> k64 </ci>
                  </apply>
                  <apply>
                    <power/>
                    <ci> pPLCg </ci>
                    <ci> k64 </ci>
                  </apply>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r11" reversible="false">
        <listOfReactants>
          <speciesReference species="PKCa" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="PKC" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="EGF"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <plus/>
              <apply>
                <times/>
                <ci> k59 </ci>
                <ci> EGF </ci>
                <ci> PKCa </ci>
              </apply>
              <apply>
                <times/>
                <ci> k16 </ci>
                <ci> PKCa </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r12" reversible="false">
        <listOfReactants>
          <speciesReference species="RKIP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="pRKIP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="PKCa"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k17 </ci>
              <ci> PKCa </ci>
              <ci> RKIP </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r13" reversible="false">
        <listOfReactants>
          <speciesReference species="pRKIP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RKIP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k18 </ci>
              <ci> pRKIP </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r14" reversible="false">
        <listOfReactants>
          <speciesReference species="RasD" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RasT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="pEGFR"/>
          <modifierSpeciesReference species="pRSK"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k19 </ci>
                <ci> RasD </ci>
                <ci> pEGFR </ci>
              </apply>
              <apply>
                <plus/>
                <cn type="integer"> 1 </cn>
                <apply>
                  <divide/>
                  <ci> pRSK </ci>
                  <ci> k49 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r15" reversible="false">
        <listOfReactants>
          <speciesReference species="RasD" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RasT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="pEGFRi"/>
          <modifierSpeciesReference species="pRSK"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k21 </ci>
                <ci> RasD </ci>
                <ci> pEGFRi </ci>
              </apply>
              <apply>
                <plus/>
                <cn type="integer"> 1 </cn>
                <apply>
                  <divide/>
                  <ci> pRSK </ci>
                  <ci> k49 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r16" reversible="false">
        <listOfReactants>
          <speciesReference species="RasD" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RasT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="PIP3"/>
          <modifierSpeciesReference species="pRSK"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k22 </ci>
                <ci> PIP3 </ci>
                <ci> RasD </ci>
              </apply>
              <apply>
                <plus/>
                <cn type="integer"> 1 </cn>
                <apply>
                  <divide/>
                  <ci> pRSK </ci>
                  <ci> k49 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r17" reversible="false">
        <listOfReactants>
          <speciesReference species="RasD" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RasT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k23 </ci>
              <ci> RasD </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r18" reversible="false">
        <listOfReactants>
          <speciesReference species="RasD" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RasT" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="pPLCg"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k25 </ci>
                <ci> RasD </ci>
                <apply>
                  <power/>
                  <ci> pPLCg </ci>
                  <ci> k70 </ci>
                </apply>
              </apply>
              <apply>
                <plus/>
                <apply>
                  <power/>
                  <ci> k71 </ci>
                  <ci> k70 </ci>
                </apply>
                <apply>
                  <power/>
                  <ci> pPLCg </ci>
                  <ci> k70 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r19" reversible="false">
        <listOfReactants>
          <speciesReference species="RasT" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RasD" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="NF1"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k26 </ci>
              <ci> NF1 </ci>
              <ci> RasT </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r22" reversible="false">
        <listOfReactants>
          <speciesReference species="Raf" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Rafa" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="RasT"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k29 </ci>
                <ci> Raf </ci>
                <apply>
                  <power/>
                  <ci> RasT </ci>
                  <ci> k72 </ci>
                </apply>
              </apply>
              <apply>
                <plus/>
                <apply>
                  <power/>
                  <ci> RasT </ci>
                  <ci> k72 </ci>
                </apply>
                <apply>
                  <power/>
                  <ci> k73 </ci>
                  <ci> k72 </ci>
                </apply>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r23" reversible="false">
        <listOfReactants>
          <speciesReference species="Rafa" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="Raf" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k30 </ci>
              <ci> Rafa </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r24" reversible="false">
        <listOfReactants>
          <speciesReference species="MEK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ppMEK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="Rafa"/>
          <modifierSpeciesReference species="RKIP"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> k31 </ci>
                <ci> MEK </ci>
                <ci> Rafa </ci>
              </apply>
              <apply>
                <plus/>
                <ci> MEK </ci>
                <apply>
                  <divide/>
                  <apply>
                    <times/>
                    <ci> RKIP </ci>
                    <ci> k50 </ci>
                  </apply>
                  <ci> k51 </ci>
                </apply>
                <ci> k50 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r25" reversible="false">
        <listOfReactants>
          <speciesReference species="ppMEK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MEK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k32 </ci>
              <ci> ppMEK </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r26" reversible="false">
        <listOfReactants>
          <speciesReference species="ERK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ppERK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ppMEK"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k33 </ci>
              <ci> ERK </ci>
              <ci> ppMEK </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r27" reversible="false">
        <listOfReactants>
          <speciesReference species="ppERK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k34 </ci>
              <ci> ppERK </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r28" reversible="false">
        <listOfReactants>
          <speciesReference species="ERK_15" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ppERK_15" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ppMEK"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k33 </ci>
              <ci> ERK_15 </ci>
              <ci> ppMEK </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r29" reversible="false">
        <listOfReactants>
          <speciesReference species="ppERK_15" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERK_15" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k34 </ci>
              <ci> ppERK_15 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r30" reversible="false">
        <listOfReactants>
          <speciesReference species="ERK" stoichiometry="1" constant="true"/>
          <speciesReference species="PEA" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERK_15" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k37 </ci>
              <ci> ERK </ci>
              <ci> PEA </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r31" reversible="false">
        <listOfReactants>
          <speciesReference species="ppERK" stoichiometry="1" constant="true"/>
          <speciesReference species="PEA" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ppERK_15" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k38 </ci>
              <ci> PEA </ci>
              <ci> ppERK </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r32" reversible="false">
        <listOfReactants>
          <speciesReference species="ERK_15" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ERK" stoichiometry="1" constant="true"/>
          <speciesReference species="PEA" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k39 </ci>
              <ci> ERK_15 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r33" reversible="false">
        <listOfReactants>
          <speciesReference species="ppERK_15" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="ppERK" stoichiometry="1" constant="true"/>
          <speciesReference species="PEA" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k40 </ci>
              <ci> ppERK_15 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r38" reversible="false">
        <listOfReactants>
          <speciesReference species="PEA" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="p104PEA" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ppERK"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k43 </ci>
              <ci> PEA </ci>
              <ci> ppERK </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r39" reversible="false">
        <listOfReactants>
          <speciesReference species="PEA" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="p116PEA" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="pAkt"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k44 </ci>
              <ci> PEA </ci>
              <ci> pAkt </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r40" reversible="false">
        <listOfReactants>
          <speciesReference species="p104PEA" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="PEA" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k45 </ci>
              <ci> p104PEA </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r41" reversible="false">
        <listOfReactants>
          <speciesReference species="p116PEA" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="PEA" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k46 </ci>
              <ci> p116PEA </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r34" reversible="false">
        <listOfReactants>
          <speciesReference species="ppERK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k41 </ci>
              <ci> ppERK </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r35" reversible="false">
        <listOfProducts>
          <speciesReference species="ppERKn" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ppERK"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> V_CYT </ci>
                <ci> k41 </ci>
                <ci> ppERK </ci>
              </apply>
              <ci> V_NUC </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r36" reversible="false">
        <listOfReactants>
          <speciesReference species="ppERKn" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k42 </ci>
              <ci> ppERKn </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r37" reversible="false">
        <listOfProducts>
          <speciesReference species="ERK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ppERKn"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <divide/>
              <apply>
                <times/>
                <ci> V_NUC </ci>
                <ci> k42 </ci>
                <ci> ppERKn </ci>
              </apply>
              <ci> V_CYT </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r20" reversible="false">
        <listOfReactants>
          <speciesReference species="NF1" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="pNF1" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ppERK"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k27 </ci>
              <ci> NF1 </ci>
              <ci> ppERK </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r21" reversible="false">
        <listOfReactants>
          <speciesReference species="pNF1" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="NF1" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k28 </ci>
              <ci> pNF1 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r47" reversible="false">
        <listOfReactants>
          <speciesReference species="RSK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="pRSK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="ppERK"/>
          <modifierSpeciesReference species="ppERK_15"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k68 </ci>
              <ci> RSK </ci>
              <apply>
                <plus/>
                <ci> ppERK </ci>
                <ci> ppERK_15 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r48" reversible="false">
        <listOfReactants>
          <speciesReference species="pRSK" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="RSK" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k69 </ci>
              <ci> pRSK </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
